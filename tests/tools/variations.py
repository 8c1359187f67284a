"""A picture that is turned, mirrored, brighter, darker or saved again must keep its verdict."""
import json
import subprocess
from pathlib import Path

import cv2
import numpy as np


def _tilted(picture: np.ndarray) -> np.ndarray:
    """By 30 degrees, on a canvas that holds all of it."""
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 30, 1)
    size = np.abs(turn[:, :2]) @ [width, height]
    turn[:, 2] += (size - [width, height]) / 2
    return cv2.warpAffine(picture, turn, size.astype(int).tolist(), flags=cv2.INTER_CUBIC, borderValue=cv2.mean(picture))


CHANGES = {
    "quarter-turn.png": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "mirrored.png": lambda picture: cv2.flip(picture, 1),
    "tilted.png": _tilted,
    "brighter.png": lambda picture: cv2.convertScaleAbs(picture, alpha=1.12),
    "darker.png": lambda picture: cv2.convertScaleAbs(picture, alpha=0.8),
    "saved-again.jpg": lambda picture: picture,
}


def _is_close(answer: dict) -> bool:
    return any(cause.get("close_call") for cause in answer["causes"])


def changed_verdicts(program: str, folder: Path, most: int) -> tuple[int, list[str]]:
    """How many variations of a set's first pictures were graded, and those that got another verdict."""
    cases = json.loads((folder / "truth.json").read_text())["cases"][:most]
    graded, changed = 0, []
    for case in cases:
        # Tilting would bring fibers that the frame cuts into the middle of the canvas, half painted over.
        changes = {name: change for name, change in CHANGES.items() if name != "tilted.png" or "--connector" in case["options"]}
        graded += len(changes)
        original = folder / case["inputs"][0]
        picture = cv2.imread(str(original), cv2.IMREAD_GRAYSCALE)
        for name, change in changes.items():
            cv2.imwrite(str(folder / name), change(picture), [cv2.IMWRITE_JPEG_QUALITY, 85])
        files = [original, *(folder / name for name in changes)]
        done = subprocess.run([program, "grade", "--json", *files, *case["options"]], capture_output=True, text=True)
        first, *others = map(json.loads, done.stdout.splitlines())
        changed += [f"{case.get('source', original.name)} {name}: {first['verdict']} became {other['verdict']}"
                    for name, other in zip(changes, others, strict=True)
                    if other["verdict"] != first["verdict"] and not _is_close(first) and not _is_close(other)]
    return graded, changed
