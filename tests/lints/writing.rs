//! What a rewritten file keeps, and what an interrupted command leaves behind.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::common::Sandbox;

const UNTIDY: &str = "Use case: Pay\nSize: simple\n";
const TIDY: &str = "Use case: Pay\n  Size: simple\n";

#[test]
fn owner_group_mode_and_hard_links_stay() {
    let padded = format!("{UNTIDY}\n\n\n\n");
    let sandbox =
        Sandbox::new(&[("one.req", UNTIDY), ("grows.req", UNTIDY), ("shrinks.req", &padded)]);
    let path = |name: &str| sandbox.path().join(name);
    let names = ["one.req", "grows.req", "shrinks.req"];
    for name in names {
        // Only the administrator can give a file away; for others the test keeps their own ids.
        let _ = chown(path(name), Some(1234), Some(4321));
        fs::set_permissions(path(name), Permissions::from_mode(0o640)).unwrap();
    }
    fs::hard_link(path("grows.req"), path("grown")).unwrap();
    fs::hard_link(path("shrinks.req"), path("shrunk")).unwrap();
    let access = || {
        names.map(|name| path(name).metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap())
    };
    let before = access();
    assert_eq!(sandbox.run(&["fmt"]).status, 0);
    assert_eq!(access(), before);
    assert_eq!(["one.req", "grown", "shrunk"].map(|name| sandbox.read(name)), [TIDY; 3]);
}

#[test]
fn an_interrupt_leaves_whole_files_and_no_others() {
    const FILES: usize = 300;
    for signal in [2, 15] {
        let sandbox = Sandbox::new(&[]);
        let name = |number| format!("{number:03}.req");
        (0..FILES).for_each(|number| sandbox.write(&name(number), UNTIDY));
        let mut fmt = sandbox.command(&["fmt"]).stdout(Stdio::null()).spawn().unwrap();
        while sandbox.read(&name(0)) == UNTIDY && fmt.try_wait().unwrap().is_none() {}
        if fmt.try_wait().unwrap().is_none() {
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", fmt.id())])
                .status()
                .unwrap();
        }
        let status = fmt.wait().unwrap();
        assert!(status.success() || status.signal() == Some(signal), "{status}");
        assert_eq!(fs::read_dir(sandbox.path()).unwrap().count(), FILES);
        assert!((0..FILES).all(|number| [UNTIDY, TIDY].contains(&&*sandbox.read(&name(number)))));
    }
}
