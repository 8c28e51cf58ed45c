"""How the action gets its program. Scripts stand in for cargo and rustup."""

import shutil

from comments import BOT
from runner import Runner
from scratch import SOURCE

CARGO = """echo "$RUSTUP_TOOLCHAIN|$RUSTFLAGS$CARGO_BUILD_TARGET|$PWD" >>"$HOME/builds"
for root; do :; done
mkdir -p "$root/bin" && printf '#!/bin/sh\\nexec "$HOME/built" "$@"\\n' >"$root/bin/reqlens"
chmod +x "$root/bin/reqlens"
"""


class Building(Runner):
    def setUp(self):
        super().setUp()
        (self.home / "bin/reqlens").rename(self.home / "built")
        folders = self.env["PATH"].split(":")
        self.env["PATH"] = ":".join(it for it in folders if not shutil.which("reqlens", path=it))
        self.fake("cargo", CARGO)
        self.fake("rustup", 'echo "rustup $*"')
        # A copy inside the caller's repository, as with `uses: ./tools`.
        self.source = self.folder / "tools"
        for name in ["action", "benches", "grammar", "src"]:
            shutil.copytree(
                SOURCE / name, self.source / name, ignore=shutil.ignore_patterns("*.req")
            )
        for name in ["Cargo.toml", "Cargo.lock", "README.md"]:
            shutil.copy(SOURCE / name, self.source)

    def builds(self):
        return [line.split("|") for line in (self.home / "builds").read_text().splitlines()]

    def test_it_builds_with_its_own_toolchain_away_from_the_callers_settings(self):
        self.env |= {
            "RUSTUP_TOOLCHAIN": "1.60",
            "RUSTFLAGS": "-Dwarnings",
            "CARGO_BUILD_TARGET": "wasm32",
        }
        self.assertEqual(self.act(), 0, self.log)
        [(toolchain, flags, folder)] = self.builds()
        self.assertIn(f'rust-version = "{toolchain}"', (SOURCE / "Cargo.toml").read_text())
        self.assertIn(f"rustup toolchain install {toolchain} ", self.log)
        self.assertEqual((flags, folder.startswith(str(self.folder))), ("", False))

    def test_it_builds_once_for_each_version_of_its_source_also_when_the_gate_fails(self):
        self.assertEqual([self.act(max_increase="1h"), self.act()], [1, 0], self.log)
        self.assertEqual(len(self.builds()), 1)
        (self.source / "src/main.rs").write_text("fn main() {}")
        self.act()
        self.assertEqual(len(self.builds()), 2)

    def test_a_failed_build_withdraws_the_old_figure(self):
        self.api.add(BOT, "<!-- reqlens: default -->\n+999 h")
        self.fake("cargo", "exit 101")
        self.assertEqual(self.act(), 101)
        self.assertIn("no figures here", self.bodies()[0])
