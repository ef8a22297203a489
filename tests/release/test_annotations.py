"""From Python 3.14 annotations are read late, when a class's own names hide those outside it."""

import ast
from pathlib import Path

import puzzlehand


def hidden_types(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ClassDef):
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            own = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
            own |= {field.target.id for field in fields}
            parts = (part for field in fields for part in ast.walk(field.annotation))
            used = {part.id for part in parts if isinstance(part, ast.Name)}
            yield from (f"{node.name}.{name}" for name in own & used)


def test_no_field_hides_a_type_that_its_class_uses():
    assert list(hidden_types("class A:\n x: float\n float: int")) == ["A.float"]
    files = Path(puzzlehand.__file__).parent.rglob("*.py")
    assert [name for file in files for name in hidden_types(file.read_bytes())] == []
