"""The package that CPack makes of the existing build."""

import gzip
import re
import shutil

import pytest
from support import BUILD, VERSION, check_command, needed_libraries, run


@pytest.mark.skipif(not shutil.which("apt-get"), reason="not a system of Debian's kind")
def test_package(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob(f"wendway_{VERSION}_*.deb")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root/usr"

    check_command(usr / "bin/wendway")
    assert gzip.decompress((usr / "share/man/man1/wendway.1.gz").read_bytes()).startswith(b".TH")
    for file in [
        "include/wendway/wendway.h",
        "share/bash-completion/completions/wendway",
        "share/zsh/vendor-completions/_wendway",
        "share/fish/vendor_completions.d/wendway.fish",
        "share/doc/wendway/copyright",
        "share/doc/wendway/examples/maze.txt",
    ]:
        assert (usr / file).is_file()

    depends = run("dpkg-deb", "--field", package, "Depends")
    for library in needed_libraries(usr / "bin/wendway"):
        assert library == "libm" or library.startswith("ld-") or re.search(rf"\b{library}", depends)
    assert "-dev" not in depends
