//! One reader a format. Each gives an outline, and knows nothing of use cases.

mod builder;
mod css;
mod elements;
mod html;
mod left_out;
mod look;
mod markdown;
mod pdf;
mod plain;
#[cfg(test)]
mod tests;
mod word;

pub use pdf::gap;

use super::outline::Block;
use crate::text::decode_legacy;

/// A Word or PDF file may be this large, pictures and all.
pub const MAX_FILE: u64 = 64 << 20;
/// For the other formats, and for each part of a Word file that is unpacked.
pub const MAX_TEXT: u64 = 32 << 20;
/// Elements inside one another.
pub const MAX_NESTING: usize = 200;

/// Why a document gave no use case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "is not a readable Word document ({0}); remove any password, and save it again as .docx"
    )]
    Damaged(String),
    #[error("is not a text file; save it as text, Markdown, HTML, .docx or PDF")]
    NotText,
    #[error("unpacks to more than the limit of {} MiB; split it into smaller files", MAX_TEXT >> 20)]
    TooLarge,
    #[error("is nested more than {MAX_NESTING} levels deep; save it in another format")]
    TooDeep,
    #[error(transparent)]
    Pdf(#[from] pdf::Unreadable),
    #[error(
        "has no use case; one needs a title such as `Use case 1: Pay`, or a label such as `Main flow`, and its steps"
    )]
    NoUseCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Text,
    Html,
    Word,
    Pdf,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdx" => Some(Self::Markdown),
            "txt" | "text" => Some(Self::Text),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "docx" | "docm" => Some(Self::Word),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    /// Whether the file has lines that an editor shows.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Markdown | Self::Text | Self::Html)
    }

    /// The largest file that is read.
    pub fn limit(self) -> u64 {
        if matches!(self, Self::Word | Self::Pdf) { MAX_FILE } else { MAX_TEXT }
    }

    pub fn read(self, bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
        match self {
            Self::Word => word::read(bytes),
            Self::Pdf => pdf::read(bytes),
            _ => self.read_text(&decode_legacy(bytes)),
        }
    }

    /// Reads text that is decoded already, such as an editor's.
    pub fn read_text(self, text: &str) -> Result<Vec<Block>, Refusal> {
        match self {
            _ if text.contains('\0') => Err(Refusal::NotText),
            Self::Markdown => markdown::read(text),
            Self::Text => Ok(plain::read(text)),
            Self::Html => html::read(text),
            Self::Word | Self::Pdf => self.read(text.as_bytes()),
        }
    }
}
