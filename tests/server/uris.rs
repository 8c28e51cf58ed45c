//! However a client spells a URI, it names the same file, and the client gets that spelling back.

use reqlens::server::uri::{from_path, path_on};
use serde_json::json;

use crate::common::Sandbox;
use crate::{BORROW, editor};

#[test]
fn a_uri_keeps_its_host_and_its_drive_on_each_system() {
    for (uri, on_windows, elsewhere) in [
        ("file:///c%3A/a%20b/x.req", Some("C:/a b/x.req"), Some("/C:/a b/x.req")),
        ("file:///C:/x.req", Some("C:/x.req"), Some("/C:/x.req")),
        ("FILE://c:/x.req", Some("C:/x.req"), Some("/C:/x.req")),
        ("file://localhost/c:/x.req", Some("C:/x.req"), Some("/C:/x.req")),
        ("file://Server/share/x.req", Some("//server/share/x.req"), Some("//server/share/x.req")),
        ("file:////server/share/x", Some("//server/share/x"), Some("//server/share/x")),
        ("file://wsl%24/Ubuntu/x", Some("//wsl$/Ubuntu/x"), Some("//wsl$/Ubuntu/x")),
        ("file://LOCALHOST/share/x", Some("//localhost/share/x"), Some("/share/x")),
        ("file:/a/[C#] 5%/é%c3%a9", None, Some("/a/[C#] 5%/éé")),
        ("file://", None, None),
        ("untitled:/a.req", None, None),
    ] {
        assert_eq!(path_on(uri, true).as_deref(), on_windows, "{uri}");
        assert_eq!(path_on(uri, false).as_deref(), elsewhere, "{uri}");
    }
    assert_eq!(path_on(r"file:///d:\a\x.req", true).unwrap(), "D:/a/x.req");
}

#[test]
fn a_windows_path_becomes_a_uri() {
    assert_eq!(from_path(r"C:\a b\x.req"), "file:///C%3A/a%20b/x.req");
    assert_eq!(from_path(r"\\?\C:\x.req"), "file:///C%3A/x.req");
    assert_eq!(from_path(r"\\server\share\x.req"), "file://server/share/x.req");
    assert_eq!(from_path(r"\\?\UNC\server\share\x.req"), "file://server/share/x.req");
}

#[cfg(unix)]
#[test]
fn closed_files_are_named_as_the_client_names_their_folder() {
    let name = "[draft] 100% é#";
    let (a, b) = (format!("{name}/a.req"), format!("{name}/b.req"));
    let sandbox = Sandbox::new(&[(&a, BORROW), (&b, BORROW)]);
    // The last has the path's first folder as its host: `//tmp/a` is `/tmp/a` here.
    for start in ["file://", "file:", "file://localhost", "file:/"] {
        let folder = format!("{start}{}/{name}", sandbox.path().display());
        for folders in [&[folder.clone()][..], &[]] {
            let mut client = sandbox.spawn();
            client.initialize(editor(folders, json!({})));
            let (a, b) = (format!("{folder}/a.req"), format!("{folder}/b.req"));
            client.open(&a, BORROW);
            client.expect(|client| client.shows(&b, "duplicate-id"), true);
            assert_eq!(client.published.keys().collect::<Vec<_>>(), [&a, &b]);
            assert_eq!(
                client.request("reqlens/overview", json!({}))["projects"][0]["root"],
                folder
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_same_path_on_two_hosts_is_two_projects() {
    let sandbox = Sandbox::new(&[]);
    let mut client = sandbox.serve();
    for uri in ["file://one/share/a.req", "file://two/share/a.req", "file://ONE/share/b.req"] {
        client.open(uri, BORROW);
        assert_eq!(client.fresh_diagnostics(uri).len() > 2, uri.ends_with("b.req"));
    }
    assert_eq!(client.totals().len(), 2);
}
