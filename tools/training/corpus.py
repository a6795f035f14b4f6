"""The Debian packages that training draws on; see docs/training.md."""
import struct
import subprocess
import zlib
from pathlib import Path

SOUNDFONTS = ["fluid-soundfont-gm", "musescore-general-soundfont-lossless",
              "timgm6mb-soundfont", "opl3-soundfont"]
KITS = ["avldrums.lv2-soundfont"]
MIDI = ["freedoom", "planetblupi-music-midi", "simutrans-data",
        "openttd-openmsx"]
MODULES = """biniax2-data bugsquish circuslinux-data criticalmass-data
    cuyo-data enigma-data flobopuyo gl-117-data gltron
    ironseed-data madbomber-data monsterz-data pekka-kana-2-data pingus-data
    rockdodger tecnoballz-data vectoroids xblast-tnt-musics""".split()
SPEECH = ["fillets-ng-data-cs"]
RECORDINGS = """asterisk-moh-opsound-wav blobwars-data colobot-common-sounds
    drascula-music frozen-bubble-data hedgewars-data hyperrogue-music
    lincity-ng-data neverball-data nexuiz-music singularity-music
    starfighter-data supertux-data supertuxkart-data trackballs-data
    ufoai-music wesnoth-1.16-music xmoto-data extremetuxracer-data
    mu-cade-data parsec47-data pink-pony-data redeclipse-data teeworlds-data
    val-and-rick-data""".split()

# Pieces that the published figures are measured on.
RESERVED = """03-sunday-drivers 21-dusty-eyes 27-march-winds area3-game
    be_sharp_bw_redfarn biniax_common00 biniax_common03 boogi_marabi_redfarn
    chargen crewcomm dpak ermigen gardien-go gd-giirm gd-matth goin_march guild
    hiscore in-game-music-1_reg klovninarki midnight_snow_run pingus-3
    rough_journey song01 song03 song09 song12 the_hobo_redfarn
    train_filled_with_cash ttsong_iv_imuh3""".split()


def unpack(work: Path) -> None:
    for name in SOUNDFONTS + KITS + MIDI + MODULES + SPEECH + RECORDINGS:
        folder = work / "packages" / name
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["apt-get", "download", name], cwd=work, check=True)
            archive = next(work.glob(f"{name}_*.deb"))
            subprocess.run(["dpkg", "-x", archive, folder], check=True)
            archive.unlink()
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
                   and not path.is_symlink())
    by_size = {path.stat().st_size: path for path in found}
    for path in found:
        if path.stem.lower() in RESERVED:
            by_size.pop(path.stat().st_size, None)
    return sorted(by_size.values())


def held_out(piece: str) -> bool:
    """One piece in ten is kept for choosing models and settings."""
    return zlib.crc32(piece.encode()) % 10 == 0
