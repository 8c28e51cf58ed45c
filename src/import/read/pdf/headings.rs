//! Which strips are headings, by the size and the colour of their letters.

use std::collections::BTreeMap;

use super::links::{self, bullet_length};
use super::strips::Strip;

pub struct Headings {
    /// In half points, from the largest down.
    sizes: Vec<u32>,
    body: u32,
}

/// How a document uses one size.
#[derive(Default)]
struct Usage {
    bytes: usize,
    strips: usize,
    /// How many of its strips are a part of a sentence.
    prose: usize,
    /// How many are all bold or in colour.
    stressed: usize,
}

impl Headings {
    pub fn of(strips: &[&Strip]) -> Self {
        let mut sizes: BTreeMap<u32, Usage> = BTreeMap::new();
        for strip in strips {
            let usage = sizes.entry(half_points(strip)).or_default();
            usage.bytes += strip.text.len();
            usage.strips += 1;
            usage.prose += usize::from(is_prose(strip));
            usage.stressed += usize::from(is_stressed(strip));
        }
        // The body has the largest size that a fifth of the text has, or else the most usual one.
        let all: usize = sizes.values().map(|it| it.bytes).sum();
        let enough = sizes.values().map(|it| it.bytes).max().unwrap_or(0).min(all / 5);
        let body = sizes.iter().rfind(|it| it.1.bytes >= enough).map_or(0, |it| *it.0);
        let above_body = sizes.iter().rev().take_while(|it| *it.0 > body);
        let sizes = above_body.filter(|it| it.1.is_of_headings(f64::from(*it.0) / f64::from(body)));
        Self { sizes: sizes.map(|it| *it.0).collect(), body }
    }

    pub fn level(&self, strip: &Strip) -> Option<u8> {
        let rank = self.sizes.iter().position(|&size| size == half_points(strip))?;
        let is_text = ends_sentence(strip) && !is_stressed(strip) || bullet_length(&strip.text) > 0;
        (!is_text).then_some(rank.min(5) as u8 + 1)
    }

    /// Word's smaller headings differ from the text only in colour. A step in colour is no title,
    /// and neither is the small caption of a figure.
    pub fn is_coloured_title(&self, strip: &Strip) -> bool {
        let is_item = bullet_length(&strip.text) > 0 || links::is_numbered(&strip.text);
        let is_text = is_item || ends_sentence(strip) || half_points(strip) < self.body;
        strip.is_coloured() && !is_text
    }
}

impl Usage {
    /// One point more than the body is enough for lines that are also stressed.
    fn is_of_headings(&self, times_body: f64) -> bool {
        let least = if self.stressed == self.strips { 1.06 } else { 1.12 };
        let is_running_text =
            self.prose > 3.max(self.strips / 4) && self.stressed * 2 < self.strips;
        times_body > least && !is_running_text
    }
}

fn half_points(strip: &Strip) -> u32 {
    (strip.size * 2.0).round() as u32
}

fn ends_sentence(strip: &Strip) -> bool {
    strip.text.ends_with(['.', '。'])
}

fn is_prose(strip: &Strip) -> bool {
    ends_sentence(strip) || strip.text.starts_with(char::is_lowercase)
}

fn is_stressed(strip: &Strip) -> bool {
    strip.is_coloured() || strip.opens_bold() && strip.ends_bold()
}
