"""Makes Connect 4's weights, its opening book, and the positions that measure them.

It needs NumPy and the BitBully solver. BitBully is AGPL and no dependency of Parlor, so it gets its own venv:

    python -m venv /tmp/training && /tmp/training/bin/pip install bitbully==0.0.79 numpy==2.4.6
    PYTHONPATH=layers/core:tools /tmp/training/bin/python -m training.connect4

The book has the 4,607 positions of up to 8 plies that the bot can meet, and the network is trained on the
outcomes of 930,100. No held-out position is among those, as it stands or mirrored, and none has a win in one.
"""
