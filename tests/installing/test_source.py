"""What can be read off the source: it needs no undeclared package, no POSIX, and no locale."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
POSIX_MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
POSIX_NAMES = {
    *("fork", "forkpty", "register_at_fork", "preexec_fn", "killpg", "setsid", "getuid", "geteuid", "chown"),
    *(
        "fchmod",
        "statvfs",
        "getloadavg",
        "sched_getaffinity",
        "sysconf",
        "mkfifo",
        "nice",
        "uname",
        "AF_UNIX",
    ),
    *("O_DIRECTORY", "O_NOFOLLOW", "O_NONBLOCK", "PROT_READ", "MAP_SHARED", "madvise", "alarm", "setitimer"),
    *("SIGALRM", "SIGCHLD", "SIGCONT", "SIGHUP", "SIGKILL", "SIGPIPE", "SIGQUIT", "SIGSTOP", "SIGUSR1"),
}


@pytest.fixture(scope="module")
def nodes():
    files = [ROOT / "run", *ROOT.glob("retrieval/**/*.py"), *ROOT.glob("webapp/**/*.py")]
    return [
        (file.relative_to(ROOT), node) for file in files for node in ast.walk(ast.parse(file.read_bytes()))
    ]


def imported(node):
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    return {node.module.partition(".")[0]} if isinstance(node, ast.ImportFrom) and not node.level else set()


def places(nodes, is_wrong):
    return [f"{file}:{node.lineno}" for file, node in nodes if is_wrong(node)]


def brought_by(requirements, extras=("",), found=None):
    found = set() if found is None else found
    for each in map(Requirement, requirements):
        applies = not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in extras)
        if applies and (name := canonicalize_name(each.name)) not in found:
            found.add(name)
            brought_by(requires(name) or [], ["", *each.extras], found)
    return found


def test_every_import_is_installed_with_quiltwork_even_one_inside_a_function(nodes):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    installed = brought_by([*project["dependencies"], *project["optional-dependencies"]["fasttext"]])
    provided = {
        module
        for module, names in packages_distributions().items()
        if installed & set(map(canonicalize_name, names))
    }
    assert "pytest" not in provided
    provided |= {"retrieval", "webapp", *sys.stdlib_module_names}
    assert places(nodes, lambda node: imported(node) - provided) == []


def test_nothing_is_used_that_windows_lacks(nodes):
    def is_posix(node):
        names = {getattr(node, "attr", None), getattr(node, "arg", None), getattr(node, "name", None)}
        return imported(node) & POSIX_MODULES or names & POSIX_NAMES

    guards = [
        node for _, node in nodes if isinstance(node, ast.If) and "sys.platform" in ast.unparse(node.test)
    ]
    guarded = {inner for guard in guards for inner in ast.walk(guard)}
    assert places(nodes, lambda node: is_posix(node) and node not in guarded) == []


def test_no_text_is_read_or_written_in_the_encoding_of_the_locale(nodes):
    def leaves_it_open(node):
        if not isinstance(node, ast.Call) or "encoding" in (keywords := {each.arg for each in node.keywords}):
            return False
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        modes = [each.value for each in node.args if isinstance(each, ast.Constant)]
        return (
            (name == "read_text" and not node.args)
            or (name in ("write_text", "TextIOWrapper") and len(node.args) < 2)
            or (name == "open" and isinstance(node.func, ast.Name) and "b" not in "".join(map(str, modes)))
            or (name in ("run", "Popen", "check_output") and keywords & {"text", "universal_newlines"})
        )

    assert places(nodes, leaves_it_open) == []
