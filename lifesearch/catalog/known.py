"""What has been published of Life's periods and orphans. It is told to the user, and no search reads it."""

OMNIPERIODIC = (
    "No period is impossible in Life (Brown, Cheng, Jacobi, Karpovich, Merzenich, Raucci and Riley, 2023)."
)
# A Snark needs this many generations between gliders, so this is the shortest period of a loop of them.
FIRST_LOOP_PERIOD = 43

# The fewest cells, by period, where no classic ships. They are from the oscillator collection of Dean
# Hickerson, David Raucci and others, as of August 2024.
FEWEST_CELLS = {
    43: 70,
    44: 52,
    45: 29,
    47: 84,
    48: 45,
    49: 44,
    50: 60,
    51: 84,
    52: 35,
    53: 94,
    54: 43,
    55: 84,
    56: 45,
    57: 112,
    58: 54,
    59: 86,
    60: 29,
    61: 134,
    62: 66,
    63: 124,
    64: 34,
    65: 138,
    66: 64,
    68: 38,
    69: 184,
    70: 74,
    71: 92,
    72: 47,
    73: 68,
    74: 84,
    75: 49,
    76: 52,
    77: 78,
    78: 132,
    79: 80,
    80: 59,
    82: 48,
    83: 62,
    84: 42,
    85: 68,
    86: 76,
    87: 84,
    88: 49,
    90: 69,
    91: 84,
    92: 61,
    93: 152,
    94: 54,
    95: 218,
    96: 63,
    97: 190,
    98: 112,
    100: 52,
}

# The fewest defined cells that we found published in a patch with no ancestor so far back, and by whom.
FEWEST_DEFINED = {
    1: (88, "Steven Eker"),
    2: (474, "mtve, 2016"),
    3: (837, "mtve, 2016"),
    4: (978, "mtve, 2016"),
}
FEWEST_LIVE_IN_AN_ORPHAN = (45, "Nicolay Beluchenko")
