//! One reader a format. Each gives an outline, and knows nothing of use cases.

mod docx;
mod html;
mod markdown;
mod nesting;
mod numbering;
mod plain;

use super::Refusal;
use super::outline::Block;
use crate::text::decode_legacy;

/// A Word file may be this large, pictures and all.
pub const MAX_FILE: u64 = 64 << 20;
/// For the other formats, and for each part of a Word file that is unpacked.
pub const MAX_TEXT: u64 = 32 << 20;
/// Elements inside one another.
pub const MAX_NESTING: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Text,
    Html,
    Word,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdx" => Some(Self::Markdown),
            "txt" | "text" => Some(Self::Text),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "docx" | "docm" => Some(Self::Word),
            _ => None,
        }
    }

    /// The largest file that is read.
    pub fn limit(self) -> u64 {
        if self == Self::Word { MAX_FILE } else { MAX_TEXT }
    }

    pub(super) fn read(self, bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
        let text = || {
            Some(decode_legacy(bytes)).filter(|text| !text.contains('\0')).ok_or(Refusal::NotText)
        };
        match self {
            Self::Markdown => html::read(&markdown::to_html(&text()?)),
            Self::Text => Ok(plain::read(&text()?)),
            Self::Html => html::read(&text()?),
            Self::Word => docx::read(bytes),
        }
    }
}
