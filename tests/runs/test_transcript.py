from puzzlehand.runs.transcript import FILE_NAME, Entry, append_transcript, read_transcript


def test_a_reader_follows_a_transcript_as_it_grows(tmp_path):
    assert read_transcript(tmp_path) == ([], 0)
    first = [Entry("reasoning", "a\nb"), Entry("call", tool="try_moves", arguments={"moves": "R"})]
    append_transcript(tmp_path, first)
    with (tmp_path / FILE_NAME).open("ab", buffering=0) as file:
        file.write(b'damaged\n{"kind":"message","at":1,')
        entries, offset = read_transcript(tmp_path)
        assert entries == first
        file.write(b'"text":"Done."}\n')
    assert read_transcript(tmp_path, offset)[0] == [Entry("message", "Done.", at=1)]
