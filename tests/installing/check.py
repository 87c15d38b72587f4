"""Installs Quiltwork as a user does, outside the checkout, and has that copy do the main job:

    python -m tests.installing.check

It installs every dependency anew, which takes minutes, so it is not among the tests that pytest finds.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from zipfile import ZipFile

from tests.installing.main_job import do_main_job, serving

ROOT = Path(__file__).parents[2]
PLACES = {
    "retrieval": "retrieval",
    "webapp": "webapp",
    "templates": "webapp/templates",
    "static": "webapp/static",
}
IMPORT_EVERYTHING = """
import django, importlib, os, pathlib, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
django.setup()
import retrieval, torch
assert retrieval.__file__.startswith(sys.prefix), retrieval.__file__
assert not torch.version.cuda, "This torch is not the CPU build."
for name in sys.argv[1:]:
    importlib.import_module(name)
"""
STARTED = time.monotonic()


def step(name):
    print(f"{name} ({time.monotonic() - STARTED:.0f} s)", flush=True)


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


def copy_source(source):
    """A repository of the working tree's files, so that both ways install what is about to be committed."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    names = [name for name in listed.split("\0") if (ROOT / name).is_file()]
    for name in names:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, source / name)
    git = ["git", "-C", source, "-c", "user.name=Check", "-c", "user.email=check@example.invalid"]
    for command in ["init", "-q"], ["add", "."], ["commit", "-qm", "Check", "--no-gpg-sign", "--no-verify"]:
        run(*git, *command)
    return names


def check_contents(wheel, names):
    """Exactly the files of the four folders, and none that a tool left there. Returns them."""
    parted = (name.partition("/") for name in names)
    wanted = {f"{PLACES[top]}/{rest}" for top, _, rest in parted if top in PLACES}
    with ZipFile(wheel) as archive:
        held = {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}
    assert held.keys() == wanted, held.keys() ^ wanted
    kinds = {".py", ".typed", ".html", ".css", ".js", ".svg", ".toml", ".txt", ".tsv"}
    assert not (strange := [name for name in held if Path(name).suffix not in kinds]), strange
    return held


def check(scratch):
    source, environment = scratch / "source", scratch / "new environment"
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "--disable-pip-version-check"]
    inherited = ("QUILTWORK_", "DATABASE_", "REDIS_", "PYTHON", "DJANGO_")
    for name in [name for name in os.environ if name.startswith(inherited)]:
        del os.environ[name]
    os.environ |= {
        "QUILTWORK_HOME": str(scratch / "data ünö"),
        "PIP_NO_COMPILE": "0",
    }  # Its 0 means "do not".
    os.environ["NUMBA_CACHE_DIR"] = str(scratch / "cache")
    os.chdir(scratch)

    step("Building the wheel")
    names = copy_source(source)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, source, stderr=subprocess.STDOUT)
    (wheel,) = scratch.glob("*.whl")
    files = check_contents(wheel, names)

    step("Installing it")
    venv.create(environment, with_pip=True)
    runpy.run_path(str(ROOT / "run"))["install_cpu_torch"](pip)
    run(*pip, "install", "-qq", wheel)
    run(*pip, "check")

    step("Importing every module")
    modules = [name.removesuffix(".py").removesuffix("/__init__") for name in files if name.endswith(".py")]
    modules = [name.replace("/", ".") for name in modules if not name.endswith(("__main__", "wsgi"))]
    run(scripts / "python", "-c", IMPORT_EVERYTHING, *modules)

    step("Serving from it")
    assets = {name.removeprefix("webapp"): files[name] for name in files if name.startswith("webapp/static/")}
    with serving(scripts / "quiltwork") as link:
        do_main_job(link, assets, meaning=True)

    step("Installing from a git URL in its place")
    run(*pip, "uninstall", "-qy", "quiltwork")
    run(*pip, "install", "-qq", f"git+{source.as_uri()}")
    packages = Path(
        run(scripts / "python", "-Xutf8", "-c", "import webapp; print(webapp.__path__[0])").strip()
    )
    assert not (other := [name for name in files if (packages.parent / name).read_bytes() != files[name]]), (
        other
    )

    step("Serving from that")
    os.environ["QUILTWORK_HOME"] = str(scratch / "more data")
    with serving(scripts / "quiltwork") as link:
        do_main_job(link, assets, meaning=False)
    step("Passed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="Quiltwork Größe 例 ") as folder:
        try:
            check(Path(folder))
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error.stdout}\n{error}")
        finally:
            os.chdir(ROOT)
