//! The parser reads `grammar/highlighting.txt` as it is marked. Both editors are tested on that file too.

use reqlens::language::{BlockKind, ENGLISH, LANGUAGES, Label, Language};
use reqlens::syntax::{Control, Header, Lexer, Node, NodeKind, Role, Tree, split};
use reqlens::text::Span;

const MARKED: &str = include_str!("../grammar/highlighting.txt");

/// A part's line, from 1, its name and its text.
type Part = (usize, &'static str, String);

/// The text without its marks, and the parts that they name.
fn fixture() -> (String, Vec<Part>) {
    let (mut text, mut parts) = (String::new(), Vec::new());
    for (number, mut line) in (1..).zip(MARKED.lines()) {
        while let Some((before, rest)) = line.split_once('{') {
            let (mark, after) = rest.split_once('}').expect("a closing brace");
            let (name, part) = mark.split_once(' ').expect("a name and a text");
            text.extend([before, part]);
            parts.push((number, name, part.to_owned()));
            line = after;
        }
        text.extend([line, "\n"]);
    }
    (text, parts)
}

/// A `Language:` holds for the blocks below it.
fn parsed(text: &str) -> Vec<Part> {
    let (mut parts, mut language) = (Vec::new(), ENGLISH);
    for piece in split(text) {
        let tree = Tree::parse(piece.span.of(text), language);
        let mut found = line_parts(&tree, language);
        found.extend([("id", tree.id), ("title", tree.title)]);
        found.extend(tree.nodes.iter().flat_map(|node| node_parts(&tree, node, language)));
        for (name, span) in found.into_iter().filter(|(_, span)| !span.is_empty()) {
            let line = piece.line as usize + tree.line_at(span.start) + 1;
            parts.push((line, name, tree.slice(span).to_owned()));
        }
        if let Some(node) = tree.nodes.iter().find(|it| it.kind == NodeKind::Field(Label::Language))
        {
            language = Language::named(tree.slice(node.text)).expect("a known language");
        }
    }
    parts
}

/// Comments, bullets, and the words that open a header or stand before a step's number.
fn line_parts(tree: &Tree, language: &Language) -> Vec<(&'static str, Span)> {
    let lexer = Lexer { source: &tree.text, kind: tree.kind, language };
    let mut parts = Vec::new();
    for line in &tree.lines {
        let lexed = lexer.line(line.span);
        let name = lexed.caption.map(|caption| caption.name).unwrap_or_default();
        let before_number = Span { start: lexed.written.start, end: lexed.step_label.start };
        parts.push(("bullet", lexed.bullet));
        match line.role {
            Role::Comment => parts.push(("comment", line.content)),
            Role::Header if tree.id.start == lexed.written.start && !tree.id.is_empty() => {}
            Role::Header if tree.kind == BlockKind::Plan => {
                parts.push((
                    "keyword",
                    lexer.trimmed(Span { end: tree.title.start, ..lexed.written }),
                ));
            }
            Role::Header => {
                let header = Header::parse(tree.slice(line.content)).expect("a header");
                parts.push((if header.part.is_some() { "label" } else { "keyword" }, name));
            }
            _ if tree.slice(before_number).starts_with(char::is_alphabetic) => {
                parts.push(("keyword", lexer.trimmed(before_number)));
            }
            _ => {}
        }
    }
    parts
}

fn node_parts(tree: &Tree, node: &Node, language: &Language) -> Vec<(&'static str, Span)> {
    if !matches!(node.kind, NodeKind::Step | NodeKind::Branch | NodeKind::Item) {
        return vec![("label", node.label)];
    }
    let last_sentence = tree.slice(node.text).trim_end_matches('.').rsplit(". ").next();
    let control = last_sentence
        .map(|sentence| Span::locate(sentence, &tree.text))
        .filter(|&span| Control::parse(&tree.text, span, language).is_some());
    vec![("step", node.label), ("control", control.unwrap_or_default())]
}

#[test]
fn the_parser_finds_the_marked_parts_and_no_others() {
    let (text, mut marked) = fixture();
    // These two are only colours: the tree does not look into a value.
    marked.retain(|(_, name, _)| !["amount", "unfinished"].contains(name));
    let found = parsed(&text);
    let missed: Vec<_> = marked.iter().filter(|part| !found.contains(part)).collect();
    let unmarked: Vec<_> = found.iter().filter(|part| !marked.contains(part)).collect();
    assert!(missed.is_empty() && unmarked.is_empty(), "missed: {missed:?}\nunmarked: {unmarked:?}");
}

/// The editors have their own copies of these words, and are tested only on what the file holds.
#[test]
fn every_word_for_a_header_or_a_step_is_marked() {
    let marked = MARKED.to_lowercase();
    for language in LANGUAGES {
        let headers = language.headers.iter().flat_map(|(_, words)| *words);
        for word in headers.chain(language.step_words) {
            let mark = format!("{{keyword {word}}}");
            assert!(marked.contains(&mark), "grammar/highlighting.txt needs a line with {mark}");
        }
    }
}
