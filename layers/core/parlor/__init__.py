"""Two-player board games on AWS Lambda."""

import gc
import os

__version__ = "1.2.0"

ON_LAMBDA = "AWS_LAMBDA_INITIALIZATION_TYPE" in os.environ

if ON_LAMBDA:
    gc.set_threshold(200_000)  # More objects than a cold start makes, so that it never stops to seek garbage.
