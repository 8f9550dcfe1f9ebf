import os
import shlex
import subprocess
import sys

import httpx
import pytest

from tests.local.test_dev import BARE, dev


@pytest.mark.slow
def test_the_doctor_passes_parlor_dev_and_its_printed_command_lists_the_boards(parlor, tmp_path):
    with dev(tmp_path, "--port", "0") as (process, (topia, _)):
        assert parlor("doctor", topia).status == 0
        with httpx.Client(base_url=topia, timeout=60) as client:
            key = client.get("view?role=player1").json()["assets"][0]["id"]
            client.post("click", json={"role": "player1", "asset": key})
        command = process.stdout.readline().removeprefix("To list the boards: ")
        settings, words = map(shlex.split, command.split(" parlor "))
        environment = BARE | dict(each.split("=") for each in settings)
        environment |= {"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.devnull}
        listed = subprocess.check_output(
            [sys.executable, "-m", "parlor_tools", *words], env=environment, text=True
        )
    assert listed.splitlines()[1].split()[2:6] == ["connect-4", "-", "-", "empty"]
