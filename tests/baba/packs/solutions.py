"""A shortest route for each model-designed level of the built-in packs."""

STARTER = {
    "01": "RRRRRUUL",
    "02": "RURRDRD",
    "03": "RRRRRURRU",
    "04": "RURDRDLLRRUUU",
    "05": "DLLDDDDRDDL",
    "06": "RRRLLLLD",
    "07": "UURRRRD",
    "08": "RURDLDRRRUUUU",
    "09": "RRRRRURRUU",
    "10": "URDDRDLLRRRRUUU",
    "11": "URDRDLLRRUU",
    "12": "RURDDD",
}
