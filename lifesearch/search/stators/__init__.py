"""Other still cells round the rotor of an oscillator."""
