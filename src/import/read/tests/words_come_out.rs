//! One made-up document is written in each format, and read back.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::word::docx;
use super::{Block, Format};
use crate::text::{Span, Traced, words};

#[derive(Clone, Copy, Debug)]
enum Shape {
    Heading,
    Paragraph,
    Item,
    Row,
    Code,
    Struck,
}

/// A word, whether it is bold, and what follows it.
type Word = (String, bool, &'static str);

fn document() -> impl Strategy<Value = Vec<(Shape, Vec<Word>)>> {
    use Shape::*;
    let gap = prop::sample::select(&[" ", "  ", ", ", " & ", " < ", "\u{a0}", " ≥ ", "\t"][..]);
    let word = ("[a-zA-Zéßж][a-z0-9ñ]{0,6}|[用例]", prop::bool::weighted(0.2), gap);
    let shape = prop::sample::select(&[Heading, Paragraph, Item, Row, Code, Struck][..]);
    prop::collection::vec((shape, prop::collection::vec(word, 1..6)), 1..8)
}

fn write(format: Format, shape: Shape, words: &[Word]) -> String {
    let run = |(word, is_bold, gap): &Word| {
        let escaped = gap.replace('&', "&amp;").replace('<', "&lt;");
        match (format, is_bold) {
            (Format::Word, true) => format!("<r><rPr><b/></rPr><t>{word}{escaped}</t></r>"),
            (Format::Word, false) => format!("<r><t>{word}{escaped}</t></r>"),
            (Format::Html, true) => format!("<b>{word}</b>{escaped}\n"),
            (Format::Html, false) => format!("{word}{}", escaped.replace('≥', "&#8805;")),
            (_, true) => format!("**{word}**{gap}"),
            (_, false) => format!("{word}{gap}"),
        }
    };
    let text: String = words.iter().map(run).collect();
    let text = text.trim_end();
    match (format, shape) {
        (Format::Word, Shape::Row) => format!("<tbl><tr><tc><p>{text}</p></tc></tr></tbl>"),
        (Format::Word, Shape::Struck) => format!("<p><del>{text}</del></p>"),
        (Format::Word, _) => format!("<p>{text}</p>\n"),
        (Format::Html, Shape::Heading) => format!("<h2>{text}</h2>"),
        (Format::Html, Shape::Paragraph) => format!("<p>{text}\n"),
        (Format::Html, Shape::Item) => format!("<ol><li>{text}</ol>"),
        (Format::Html, Shape::Row) => format!("<table><tr><td>{text}</table>"),
        (Format::Html, Shape::Code) => format!("<pre>\n{text}</pre>"),
        (Format::Html, Shape::Struck) => format!("<p><s>{text}</s>"),
        (_, Shape::Heading) => format!("##{text}\n"),
        (_, Shape::Paragraph) => format!("{text}\n"),
        (_, Shape::Item) => format!("- {text}\n"),
        (_, Shape::Row) => format!("\n| {text} |\n|-|\n"),
        (_, Shape::Code) => format!("```\n{text}\n```\n"),
        (_, Shape::Struck) => format!("\n~~{text}~~\n\n"),
    }
}

fn texts(blocks: Vec<Block>) -> Vec<Traced> {
    let of_block = |block| match block {
        Block::Line(line) => vec![line.text],
        Block::Table(rows) => rows.into_iter().flatten().flat_map(|it| texts(it.blocks)).collect(),
    };
    blocks.into_iter().flat_map(of_block).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_word_comes_out_and_leads_back_to_itself(
        document in document(),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
    ) {
        let expected: Vec<&str> = document.iter().flat_map(|it| &it.1).map(|it| &*it.0).collect();
        for format in [Format::Markdown, Format::Text, Format::Html, Format::Word] {
            let body: String = document.iter().map(|it| write(format, it.0, &it.1)).collect();
            let mut source = body.replace('\n', line_end);
            let blocks = if format == Format::Word {
                source = format!("<body>{source}</body>");
                format.read(&docx(&source))
            } else {
                format.read_text(&source)
            };
            let texts = texts(blocks.unwrap());
            let mut found = Vec::new();
            for (text, word) in texts.iter().flat_map(|it| words::words(it).map(move |word| (it, word))) {
                prop_assert_eq!(text.source_of(word).of(&source), word.of(text), "{}", source);
                found.push(word.of(text));
            }
            prop_assert_eq!(&found, &expected, "{}", source);
        }
    }

    #[test]
    fn broken_markup_gives_spans_inside_the_source(
        pieces in prop::collection::vec(prop::sample::select(&[
            "é", "a", "1. ", "- ", "> ", "#", " ", "    ", "\t", "\n", "\n\n", "\r", "\r\n", "|", "|-|",
            "*", "**", "~~", "`", "```", "\\", "&amp;", "&eacute", "&", "[", "](#a)", "]: b", "![", "[^1]",
            "<", ">", "<table>", "</table>", "<td>", "<tr>", "<li>", "<br>", "<pre>", "</pre>", "<sup>",
            "</sup>", "<s>", "</s>", "<!--", "-->", "<h1>", "</h1>", "---", "\u{feff}", "\u{a0}",
        ][..]), 0..40),
    ) {
        let source = pieces.concat();
        for format in [Format::Markdown, Format::Text, Format::Html] {
            for text in texts(format.read_text(&source).unwrap()) {
                let characters = text.char_indices().map(|(at, it)| Span::new(at, at + it.len_utf8()));
                for span in characters {
                    prop_assert!(source.get(text.source_of(span).range()).is_some());
                }
            }
        }
    }
}
