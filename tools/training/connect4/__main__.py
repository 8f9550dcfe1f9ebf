"""Make Connect 4's data files again, in about ten minutes."""

from bench.bots.connect4 import UNSEEN
from training.connect4 import fitting, holdout, openings, samples

if __name__ == "__main__":
    solved = list(samples.generate())
    fitting.fit(solved)
    openings.write()
    holdout.write(UNSEEN, solved)
