//! The markers that git leaves in a file when it cannot merge two versions of it.

use super::{Span, lines, words};

const USUAL_LENGTH: usize = 7;

/// The first marker of each merge conflict.
///
/// `=======` is no evidence, since people underline with it. A marker of the usual length counts on
/// its own, as it is left over from a conflict that was half resolved. git writes longer ones when
/// it is told to, and those count in pairs, so that `>>>>>>>>>> see below` is only an arrow.
pub fn merge_conflicts(text: &str) -> Vec<Span> {
    if !["<<<<<<<", "|||||||", ">>>>>>>"].iter().any(|run| text.contains(run)) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut is_open = false;
    let mut long_opener = None;
    for line in lines(text).map(|line| words::trim(line.of(text))) {
        let span = Span::locate(line, text);
        match marker(line) {
            Some((sign, USUAL_LENGTH)) => {
                found.extend((!is_open).then_some(span));
                is_open = sign != '>';
            }
            Some(('<', _)) if !is_open => long_opener = Some(span),
            Some(('>', _)) if !is_open => found.extend(long_opener.take()),
            _ => {}
        }
    }
    found
}

/// The sign and the length of the marker that a line is, as in `<<<<<<< HEAD`.
fn marker(line: &str) -> Option<(char, usize)> {
    const SIGNS: [char; 3] = ['<', '|', '>'];
    let sign = line.chars().next().filter(|first| SIGNS.contains(first))?;
    let label = line.trim_start_matches(sign);
    let length = line.len() - label.len();
    // `<<<<<<< Draft >>>>>>>` is a banner.
    let is_marker = match label {
        "" => length == USUAL_LENGTH,
        _ => length >= USUAL_LENGTH && label.starts_with(' ') && !label.ends_with(SIGNS),
    };
    is_marker.then_some((sign, length))
}

#[test]
fn markers_are_told_from_ornaments() {
    for (text, expected) in [
        ("<<<<<<< HEAD\na\n||||||| base\nb\n=======\nc\n>>>>>>> x", &["<<<<<<< HEAD"][..]),
        (
            "<<<<<<<\r\n=======\r\n>>>>>>>\r\n  <<<<<<< two\r  >>>>>>> x",
            &["<<<<<<<", "<<<<<<< two"],
        ),
        ("<<<<<<<<<< ours\n==========\n>>>>>>>>>> theirs", &["<<<<<<<<<< ours"]),
        ("a\n=======\nb\n>>>>>>> left over", &[">>>>>>> left over"]),
        ("Title\n=======\n<<<<<<< Draft >>>>>>>\n>>>>>>>>>> see below\n// <<<<<<< HEAD", &[]),
        ("<<<<<<<<<<<<\nboxed\n>>>>>>>>>>>>\n<<include>>\nIt shows <<<<<<< there.", &[]),
    ] {
        let found: Vec<_> = merge_conflicts(text).iter().map(|span| span.of(text)).collect();
        assert_eq!(found, expected, "{text}");
    }
}
