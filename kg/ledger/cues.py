import re
import tomllib
from pathlib import Path

_CUES = {
    name: re.compile(pattern, re.IGNORECASE | re.VERBOSE)
    for name, pattern in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
WHOLE_WAR, LISTED, ANYBODY = _CUES["whole_war"], _CUES["listed"], _CUES["anybody"]
SWAP, HEADLINE = _CUES["swap"], _CUES["headline"]
NEARLY, OTHERS = _CUES["nearly"], _CUES["others"]
MUTUAL, ALONGSIDE, CONFIRMS = _CUES["mutual"], _CUES["alongside"], _CUES["confirms"]
SUPERLATIVE, BY_FORCE = _CUES["superlative"], _CUES["by_force"]
TIME, OTHER_TIME, ANOTHER_SWAP = _CUES["time"], _CUES["other_time"], _CUES["another_swap"]
