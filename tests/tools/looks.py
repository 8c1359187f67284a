"""Drawn scopes beyond the four in endface/render.py."""
from endface.render import Look

OTHER_LOOKS = [
    # Dim and noisy, with hard compression.
    Look(glass=0.3, matrix=0.55, dome=0.12, vignette=0.35, noise=0.011, jpeg=75),
    # A webcam's gamma and strong sharpening.
    Look(glass=0.42, matrix=0.8, dome=0.18, psf=0.8, gamma=1.6, sharpening=0.9, noise=0.006, jpeg=85),
    # Bright glass on a gray ferrule, soft optics, a warm lamp.
    Look(glass=0.72, matrix=0.4, dome=0.2, vignette=0.45, psf=1.0, tint=(0.6, 0.9, 1.1), largest_grain=20),
    # Little contrast between glass and ferrule.
    Look(glass=0.55, matrix=0.72, dome=0.04, vignette=0.15, psf=0.55, noise=0.007, jpeg=93),
]
