//! The archive that a Word document is, and the relationships that lead to its parts.

use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::xml::{self, attribute};
use crate::import::read::{MAX_TEXT, Refusal};
use crate::text::decode_unicode;

pub fn damaged(cause: impl ToString) -> Refusal {
    Refusal::Damaged(cause.to_string())
}

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many bytes may still be unpacked, here and in the documents inside this one.
    pub allowance: u64,
}

pub struct Relationship {
    pub id: String,
    /// Such as `styles`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8], allowance: u64) -> Result<Self, Refusal> {
        Ok(Self { archive: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, allowance })
    }

    /// The size that an archive declares may be false, so the read itself is bounded.
    pub fn bytes(&mut self, part: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let Some(index) = self.archive.index_for_name(part) else { return Ok(None) };
        let limit = self.allowance.min(MAX_TEXT);
        let mut bytes = Vec::new();
        let file = self.archive.by_index(index).map_err(damaged)?;
        if file.take(limit + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 > limit {
            return Err(Refusal::TooLarge);
        }
        self.allowance -= bytes.len() as u64;
        Ok(Some(bytes))
    }

    pub fn text(&mut self, part: &str) -> Result<Option<String>, Refusal> {
        let Some(bytes) = self.bytes(part)? else { return Ok(None) };
        let text = decode_unicode(&bytes).map_err(|_| damaged("its text is not Unicode"))?;
        Ok(Some(text.into_owned()))
    }

    /// Those of a part, or with an empty name those of the whole package.
    pub fn relationships(&mut self, part: &str) -> Result<Vec<Relationship>, Refusal> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let Some(text) = self.text(&format!("{folder}_rels/{name}.rels"))? else {
            return Ok(Vec::new());
        };
        let list = xml::parse(&text)?;
        let all = list.root_element().children().filter_map(|node| {
            let target = percent_decode_str(attribute(node, "Target")?).decode_utf8_lossy();
            Some(Relationship {
                id: attribute(node, "Id")?.to_owned(),
                kind: attribute(node, "Type")?.rsplit('/').next()?.to_owned(),
                part: resolve(folder, &target),
            })
        });
        Ok(all.collect())
    }
}

/// The part of a kind, or where Word puts it if no relationship says.
pub fn part_of<'a>(relationships: &'a [Relationship], kind: &str, usual: &'a str) -> &'a str {
    relationships.iter().find(|it| it.kind == kind).map_or(usual, |it| &it.part)
}

fn resolve(folder: &str, target: &str) -> String {
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
