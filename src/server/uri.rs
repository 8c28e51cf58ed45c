//! `file:` URIs and paths. Clients escape more, less or nothing, so a URI is never refused.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

pub fn to_path(uri: &str) -> Option<PathBuf> {
    path_on(uri, cfg!(windows)).map(|path| Path::new(&path).components().collect())
}

/// The path, with `/`, that a URI names on Windows or elsewhere. A host stays, as in `//server/share`.
pub fn path_on(uri: &str, is_windows: bool) -> Option<String> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let rest = if is_windows { rest.replace('\\', "/") } else { rest.into_owned() };
    let inner = rest.trim_start_matches('/');
    // `file://server/share` and `file:////server/share` have a host. `file:/a` has none.
    let has_host = matches!(rest.len() - inner.len(), 2 | 4..) && !has_drive(inner);
    let (host, path) = if has_host { inner.split_once('/')? } else { ("", inner) };
    let host = host.to_lowercase();
    let is_local = host.is_empty() || host == "localhost";
    if is_local && has_drive(path) {
        let root = if is_windows { "" } else { "/" };
        Some(format!("{root}{}:{}", path[..1].to_uppercase(), &path[2..]))
    } else if is_local && !is_windows {
        Some(format!("/{path}"))
    } else {
        (!host.is_empty()).then(|| format!("//{host}/{path}"))
    }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/', ..] | [_, b':'])
}

/// For a folder that the client has no name for. Windows resolves a share to `\\?\UNC\server\share`.
pub fn from_path(path: &str) -> String {
    let path = path.replace('\\', "/").replace("//?/UNC/", "//").replace("//?/", "");
    match path.strip_prefix("//") {
        Some(shared) => join("file:/", shared),
        None => join("file://", path.trim_start_matches('/')),
    }
}

/// Keeps the folder's spelling.
pub fn join(folder: &str, path: &str) -> String {
    let slash = if path.is_empty() { "" } else { "/" };
    format!("{folder}{slash}{}", utf8_percent_encode(path, ESCAPED))
}
