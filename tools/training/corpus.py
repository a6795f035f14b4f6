"""The Debian packages that training draws on; see docs/training.md."""
import re
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

SOUNDFONTS = ["fluid-soundfont-gm", "musescore-general-soundfont-lossless",
              "timgm6mb-soundfont", "opl3-soundfont"]
KITS = ["avldrums.lv2-soundfont"]
DRUM_SAMPLES = ["hydrogen-drumkits"]
MIDI = ["freedoom", "planetblupi-music-midi", "simutrans-data",
        "openttd-openmsx"]
MODULES = """biniax2-data bugsquish circuslinux-data criticalmass-data
    cuyo-data enigma-data flobopuyo gl-117-data gltron ironseed-data
    madbomber-data monsterz-data pachi-data pekka-kana-2-data pingus-data
    rafkill-data rockdodger tecnoballz-data vectoroids
    xblast-tnt-musics""".split()
SPEECH = ["fillets-ng-data-cs", "fillets-ng-data-nl"]
RECORDINGS = """adonthell-data amoebax-data angrydd ardentryst asc-music
    asterisk-moh-opsound-wav berusky2-data brainparty-data caveexpress-data
    colobot-common-sounds davegnukem-data enigma-data extremetuxracer-data
    fillets-ng-data freecol freedroidrpg-data frozen-bubble-data
    gigalomania-data hedgewars-data hex-a-hop-data hyperrogue-music
    lincity-ng-data lordsawar-data lugaru-data marsshooter-data megaglest-data
    miceamaze mu-cade-data naev-data neverball-common nexuiz-music
    openclonk-data parsec47-data pathological performous pink-pony-data
    planetblupi-music-ogg plee-the-bear-data powermanga-data pushover-data
    raincat-data redeclipse-data scorched3d-data singularity-music
    starfighter-data supertux-data supertuxkart-data tuxfootball tuxmath-data
    ufoai-music unknown-horizons warmux-data warzone2100-music
    wesnoth-1.16-music widelands-data wizznic-data xmoto-data
    zaz-data""".split()
NON_COMMERCIAL = re.compile(
    rb"(?i)by[- _]nc\b|non-?commercial (use|purposes) only"
    rb"|attribution[- ]non-?commercial|not for commercial")

# Pieces that the published figures are measured on.
RESERVED = """03-sunday-drivers 21-dusty-eyes 27-march-winds area3-game
    be_sharp_bw_redfarn biniax_common00 biniax_common03 boogi_marabi_redfarn
    chargen crewcomm dpak ermigen gardien-go gd-giirm gd-matth goin_march guild
    hiscore in-game-music-1_reg klovninarki midnight_snow_run pingus-3
    rough_journey song01 song03 song09 song12 the_hobo_redfarn
    train_filled_with_cash ttsong_iv_imuh3""".split()


def check_licence(folder: Path) -> None:
    terms = [path for path in folder.glob("usr/share/doc/*/copyright")
             if path.is_file()]
    if not terms:
        raise SystemExit(f"{folder.name} states no licence")
    if any(NON_COMMERCIAL.search(path.read_bytes()) for path in terms):
        raise SystemExit(f"{folder.name} has a non-commercial licence")


def is_free(path: Path) -> bool:
    """A file's own tags can be stricter than its package says."""
    with path.open("rb") as file:
        return not NON_COMMERCIAL.search(file.read(1 << 16))


def unpack(work: Path) -> None:
    for name in (SOUNDFONTS + KITS + DRUM_SAMPLES + MIDI + MODULES + SPEECH
                 + RECORDINGS):
        folder = work / "packages" / name
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["apt-get", "download", name], cwd=work, check=True)
            archive = next(work.glob(f"{name}_*.deb"))
            subprocess.run(["dpkg", "-x", archive, folder], check=True)
            archive.unlink()
        check_licence(folder)
    for bundle in files(work, RECORDINGS, ".pk3"):
        with zipfile.ZipFile(bundle) as music:
            music.extractall(bundle.with_suffix(""))
    for wad in files(work, MIDI, ".wad"):
        data = wad.read_bytes()
        count, table = struct.unpack_from("<ii", data, 4)
        for start, size, lump in struct.iter_unpack(
                "<ii8s", data[table:table + 16 * count]):
            if size and data[start:start + 4] == b"MThd":
                stem = wad.stem + lump.rstrip(b"\0").decode()
                wad.with_name(stem + ".mid").write_bytes(
                    data[start:start + size])


def files(work: Path, packages: list[str], *suffixes: str) -> list[Path]:
    """Distinct files, less the reserved pieces and copies of them."""
    found = sorted(path for name in packages
                   for path in (work / "packages" / name).rglob("*")
                   if path.suffix.lower() in suffixes and path.is_file()
                   and not path.is_symlink() and is_free(path))
    by_size = {path.stat().st_size: path for path in found}
    for path in found:
        if path.stem.lower() in RESERVED:
            by_size.pop(path.stat().st_size, None)
    return sorted(by_size.values())


def held_out(piece: str) -> bool:
    """One piece in ten is kept for choosing models and settings."""
    return zlib.crc32(piece.encode()) % 10 == 0
