"""Paper, light and a phone's camera."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tests.tracks.drawings.shapes import SHEET

CORNERS = np.array([(0, 0), (SHEET[0], 0), SHEET, (0, SHEET[1])], np.float32)
PHOTO = (1600, 1200)


def clouds(rng, size, cells):
    """Smooth noise with a deviation near 1."""
    noise = rng.standard_normal(cells[::-1], np.float32)
    return cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC)


def paper(rng, ruling, through):
    """The share of light that the sheet gives back, in each colour. One line is at `through`."""
    sheet = np.full((*SHEET[::-1], 3), 255, np.uint8)
    if ruling != "plain":
        tint = np.array([(1, 0.65, 0.2), (0.8, 0.8, 0.8), (0.9, 0.9, 0.4)][rng.integers(3)])
        colour = (255 - tint * rng.uniform(30, 130)).tolist()
        pitch = rng.uniform(22, 34) if ruling == "squared" else rng.uniform(32, 44)
        for axis in (0, 1) if ruling == "squared" else (rng.integers(2),):
            for at in np.arange(through % pitch, SHEET[axis], pitch):
                ends = np.array([(at, 0), (at, 2000)])[:, :: 1 - 2 * axis] * 8
                cv2.line(sheet, *ends.astype(int).tolist(), colour, 1, cv2.LINE_AA, 3)
        if rng.random() < 0.5:
            cv2.line(sheet, (130, 0), (130, SHEET[1]), (240, 140, 150), 1, cv2.LINE_AA)
    return sheet * np.float32(rng.uniform(0.94, 1, 3) / 255)


def bind(rng, sheet):
    """Add a spiral binding and punched holes down the left."""
    for y in range(15, SHEET[1], 38):
        cv2.circle(sheet, (30, y), 8, (0.1, 0.08, 0.07), -1)
        for shade, drop in (0.2, 4), (rng.uniform(0.5, 1.1), 0):
            cv2.ellipse(sheet, (5, y + drop), (28, 9), -15, 0, 360, (shade,) * 3, 3)


def litter(rng, scene):
    """Pens, a mug and a cable, on the table and under the sheet's edge."""
    for _ in range(7):
        colour, at = rng.uniform(0, 0.8, 3).tolist(), (rng.uniform(0, 1, 2) * PHOTO).astype(int)
        axis = rng.integers(2)
        at[axis] = rng.choice([40, PHOTO[axis] - 40])
        if rng.random() < 0.6:
            end = at + rng.normal(0, 250, 2).astype(int)
            cv2.line(scene, at.tolist(), end.tolist(), colour, int(rng.integers(8, 40)))
        else:
            cv2.circle(scene, at.tolist(), int(rng.integers(80, 200)), colour, 22)


def screenshot(rng, photo):
    """The photo on a phone's screen, between a status bar and some buttons."""
    ground, marks = (("black", "white"), ("white", "black"), ("#313338", "white"))[rng.integers(3)]
    screen = Image.new("RGB", (1080, 2340), ground)
    width = int(rng.choice([1080, 940]))
    photo = photo.resize((width, width * photo.height // photo.width))
    screen.paste(photo, (1080 - width, int(rng.integers(400, 1000))))
    pen = ImageDraw.Draw(screen)
    pen.text((60, 30), "9:41      Today 12:04", marks, font_size=48)
    pen.rounded_rectangle((40, 2150, 1040, 2270), 60, outline=marks, width=3)
    return screen


def viewpoint(rng, whole_sheet, keep_in_view):
    """The homography from sheet to photo, for a camera tilted by up to 30 degrees."""
    while True:
        lean = 0.37 if whole_sheet else 0.15
        turn = cv2.Rodrigues(rng.uniform(-1, 1, 3) * (lean, lean, 0.2))[0]
        focal = PHOTO[0] * rng.uniform(0.68, 0.9)
        far = focal * (rng.uniform(1, 1.35) if whole_sheet else rng.uniform(0.68, 0.9))
        space = np.c_[CORNERS - np.array(SHEET) / 2, np.zeros(4)] @ turn.T
        space += (*rng.normal(0, 25, 2), far)
        corners = space[:, :2] / space[:, 2:] * focal + np.array(PHOTO) / 2
        view = cv2.getPerspectiveTransform(CORNERS, corners.astype(np.float32))
        needed = project(view, CORNERS if whole_sheet else keep_in_view)
        if (needed > 15).all() and (needed < np.array(PHOTO) - 15).all():
            return view


def project(view, points):
    return cv2.perspectiveTransform(np.asarray(points, float)[None], view)[0]


def photograph(rng, sheet, view, littered):
    wood = [(0.5, 0.33, 0.18), (0.15, 0.15, 0.17), (0.75, 0.62, 0.45), (0.8, 0.8, 0.78)]
    grain = 1 + rng.uniform(0.01, 0.09) * clouds(rng, PHOTO, (8, 260))
    scene = grain[..., None] * np.float32(wood[rng.integers(4)])
    if littered:
        litter(rng, scene)
    cv2.warpPerspective(sheet, view, PHOTO, scene, borderMode=cv2.BORDER_TRANSPARENT)
    # No sheet lies quite flat.
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in PHOTO))
    curl = [at + 1.5 * clouds(rng, PHOTO, (4, 3)) for at in (x, y)]
    scene = cv2.remap(scene, *curl, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    light = 1 - rng.uniform(0, 0.4) * ((x - PHOTO[0] / 2) ** 2 + (y - PHOTO[1] / 2) ** 2) / 1e6
    light *= (1 + 0.06 * clouds(rng, PHOTO, (3, 3))) * _shadow(rng) * rng.uniform(150, 235)
    scene *= light[..., None]
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.5, 1.3))
    scene += (rng.uniform(1, 4) * clouds(rng, PHOTO, (1100, 800)))[..., None]
    return scene.clip(0, 255).astype(np.uint8)


def _shadow(rng):
    """Of a phone and the arm that holds it, in two photos out of three."""
    shadow = np.zeros((PHOTO[1] // 4, PHOTO[0] // 4), np.float32)
    if rng.random() < 2 / 3:
        at = rng.uniform(0, 1, 2) * shadow.shape[::-1]
        phone = cv2.boxPoints((at, rng.uniform(60, 170, 2), rng.uniform(0, 90)))
        cv2.fillPoly(shadow, [phone.astype(np.int32)], 1)
        cv2.line(shadow, at.astype(int).tolist(), (int(rng.integers(400)), 400), 1, 50)
    shadow = cv2.resize(cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.7, 9)), PHOTO)
    return 1 - rng.uniform(0.2, 0.5) * shadow
