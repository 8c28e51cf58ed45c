use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The bytes are neither UTF-8 nor UTF-16 with a byte-order mark.
#[derive(Debug, PartialEq, Eq)]
pub struct NotUnicode {
    /// The line of the first bad byte, from 1.
    pub line: usize,
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
pub fn decode_unicode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, NotUnicode> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text);
    }
    let good_lines = super::lines(&text).take_while(|line| !line.of(&text).contains('\u{fffd}'));
    Err(NotUnicode { line: good_lines.count() + 1 })
}

/// Reads what spreadsheets and old word processors save, in whichever encoding it is.
pub fn decode_legacy(bytes: &[u8]) -> String {
    // The detector would come to the same end, after a slow look at every other encoding.
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_picks_the_encoding_and_is_dropped() {
        assert_eq!(decode_unicode(b"\xef\xbb\xbfab").unwrap(), "ab");
        assert_eq!(decode_unicode(b"\xff\xfea\0b\0").unwrap(), "ab");
    }

    #[test]
    fn a_bad_byte_is_reported_with_its_line() {
        assert_eq!(decode_unicode(b"one\r\ntwo\ncaf\xe9\n"), Err(NotUnicode { line: 3 }));
    }

    #[test]
    fn spreadsheet_text_in_a_windows_code_page_is_read() {
        assert_eq!(decode_legacy("\u{feff}Durée".as_bytes()), "Durée");
        assert_eq!(decode_legacy(b"Projet;Dur\xe9e r\xe9elle"), "Projet;Durée réelle");
    }
}
