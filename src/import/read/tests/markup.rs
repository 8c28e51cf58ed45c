use super::{Block, Format, assert_reads};

#[test]
fn markdown_is_read_as_people_type_it() {
    assert_reads(
        Format::Markdown,
        &[
            (
                "##Pay\nActor: Clerk\n###*Flow* ###\n1. Ask",
                "## Pay\nActor: Clerk\n### Flow\n<1.> Ask",
            ),
            ("---\nid: 4\ntitle: 'Pay'\n---\nText", "// id: 4\n# Pay\nText"),
            ("1. Ask\n1) Pay\n2a. No cash", "<1.> Ask\n<1)> Pay\n+ 2a. No cash"),
            ("Flow\n\n    1. **Ask**\n    2. Pay", "Flow\n1. Ask\n+ 2. Pay"),
            ("```\n* **Ask** twice\n```", "* Ask twice"),
            ("```rust\nlet a;\n\nb\n```\nText", "// let a;\n// b\nText"),
            ("> 1. Ask\n>    twice\n> 2. Pay", "<1.> Ask\n+ twice\n<2.> Pay"),
            ("2.\n   - Ask\n\n-\n\n***", "<2.>\n<-> Ask"),
            ("It ends.\n---\nTitle\n---", "It ends.\n## Title"),
            ("## GET /{id}\n## Pay {#pay}\n##C#", "## GET /{id}\n## Pay\n## C#"),
            ("[E1]: Timeout\n\n[site]: http://a.b\n\nText", "[E1]: Timeout\nText"),
            ("Pay[^1]\n\n[^1]: In cash", "Pay\n// In cash"),
            ("![A plan](plan.png) <!-- a\nb --> Text", "! plan.png\nText"),
            ("<div>\n1. Ask\n2. Pay\n</div>", "1. Ask\n+ 2. Pay"),
        ],
    );
}

#[test]
fn tables_keep_every_cell() {
    assert_reads(
        Format::Markdown,
        &[
            ("|a|b|\n|-|-|\n|c<br>d|<ol><li>e<li>f</ol>|", "[a | b]\n[c; + d | <1.> e; <2.> f]"),
            ("|a|\n|-|\n|b|c|d|", "[a]\n[b | c | d]"),
            ("|a|b|\n|-|-|\n##Next\nText", "[a | b]\n## Next\nText"),
            (
                "<table><tr><td>\n\n- *a*\n\n</td>\n\n    <td>b</td></tr></table>\n\nc",
                "[<-> a | b]\nc",
            ),
        ],
    );
    assert_reads(
        Format::Html,
        &[(
            "<table><caption>T</caption><td>a</div><th><table><tr><td>b</table><tr><td>c</table>d",
            "T\n[a | [b]]\n[c]\nd",
        )],
    );
    assert_reads(Format::Text, &[("+--+\n| a | b |\n+--+\n| c |\nd", "[a | b]\n[c]\nd")]);
}

#[test]
fn merged_cells_push_the_next_ones_aside() {
    let source = "<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<tr><td>e</table>";
    let [Block::Table(rows)] = &Format::Html.read_text(source).unwrap()[..] else { panic!() };
    let places: Vec<_> = rows.iter().flatten().map(|cell| (cell.column, cell.width)).collect();
    assert_eq!(places, [(0, 1), (1, 2), (3, 1), (1, 1), (0, 1)]);
}

#[test]
fn indents_and_emphasis_are_measured() {
    let measures = |format: Format, source| -> Vec<(u32, usize)> {
        let measure = |block| match block {
            Block::Line(line) => (line.indent, line.bold),
            Block::Table(_) => panic!(),
        };
        format.read_text(source).unwrap().into_iter().map(measure).collect()
    };
    let markdown = "**Actor:** a **b**\n\n1. c\n   - *dé*\n     e";
    assert_eq!(measures(Format::Markdown, markdown), [(0, 6), (0, 0), (3, 3), (5, 0)]);
    let html = "<p>\n &nbsp;&nbsp;a<p style='margin-left:.5in'><b>b</b><ul><li>c<ul><li>d";
    assert_eq!(measures(Format::Html, html), [(2, 0), (4, 1), (0, 0), (4, 0)]);
    assert_eq!(measures(Format::Text, " \ta"), [(5, 0)]);
}

#[test]
fn signs_that_look_like_markup_keep_their_meaning() {
    let kept = [
        "a box of 20*30*40 cm",
        "w*h and (a+b)*c*(d+e)",
        "2**10 or 2**20",
        "1~5 or 6~9 days",
        "min<amount and amount>0",
        "a<b and b>0",
        "x<y and z=3>0",
        "enters <name>, <code>, <title> and file<s>",
        "<<include>> R&D at 14:00:00",
    ];
    assert_reads(Format::Markdown, &kept.map(|text| (text, text)));
    assert_reads(Format::Text, &kept.map(|text| (text, text)));
    assert_reads(
        Format::Markdown,
        &[("点击*确定*按钮 un**tie**d `a*b`", "点击确定按钮 untied a*b")],
    );
    assert_reads(
        Format::Html,
        &[
            ("10<sup>3</sup> H<sub>2</sub>O 2<sup>n+1</sup> 1<sup>st</sup>", "10³ H₂O 2^(n+1) 1st"),
            ("a &ge; b <font face=Symbol>&sup3;</font> c&amp;d", "a ≥ b ≥ c&d"),
            ("min<amount and amount>0", "min<amount and amount>0"),
            (
                "<math><mfrac><mi>a</mi><mrow><mi>b</mi><mo>+</mo><msup><mi>c</mi><mn>2</mn></msup></mrow></mfrac></math>",
                "a/(b+c²)",
            ),
            (
                "<ol type=I start=4><li>a<li value=9><p>b<ol type=a><li>c",
                "<IV.> a\n<IX.> b\n<a.> c",
            ),
        ],
    );
}

#[test]
fn what_is_struck_out_or_hidden_is_an_aside() {
    assert_reads(
        Format::Markdown,
        &[
            ("1. a\n2. ~~b~~.\n3. c ~~10~~5%", "<1.> a\n// <2.> b.\n<3.> c 5%"),
            ("1. ~~a~~\n   b", "// a\n<1.> b"),
            (
                "4a. ~~No cash~~\n\n5 ~~10~~\n\n~~Sign~~ (dropped)",
                "// 4a. No cash\n5\n// Sign (dropped)",
            ),
            (
                "## ~~Old~~\n### Flow\n1. a\n\n|b|\n|-|\n## New",
                "// Old\n// Flow\n// <1.> a\n// b\n## New",
            ),
            ("## UC-3: ~~Old~~\na\n# ~~Old~~ New\nb", "// UC-3: Old\n// a\n# New\nb"),
            ("|1|a|\n|-|-|\n|2|~~b~~|\n|3|c|", "[1 | a]\n[3 | c]\n// 2\n// b"),
        ],
    );
    assert_reads(
        Format::Html,
        &[
            (
                "<ol><li hidden>a<li><s>b</s><li>does <del>not</del> pay",
                "// a\n// <1.> b\n<2.> does pay",
            ),
            ("<h1 style='DISPLAY: none'>a</h1>b", "// a\nb"),
            (
                "<style>.c1{text-decoration:line-through} @media print{p{} .c2{display:none}}</style><p class=c1>a<p class=c2>b",
                "// a\nb",
            ),
            ("<title>a</title><script>b<c</script><nav><ul><li>d</ul></nav>e", "e"),
        ],
    );
    assert_reads(Format::Text, &[("1. a\n2. ~~b~~", "1. a\n// + 2. b")]);
}

#[test]
fn contents_are_dropped_and_other_links_are_not() {
    assert_reads(
        Format::Markdown,
        &[
            ("# Contents\n1. [Pay](#pay)\n2. [Hire](#hire)\n## [Pay](#pay)", "# Contents\n## Pay"),
            ("1. Ask\n2. [Pay](#pay)\n3. See [Hire](#hire)", "<1.> Ask\n<2.> Pay\n<3.> See Hire"),
            ("Includes:\n- [Pay](#pay)\n- [Hire](#hire)", "Includes:\n// <-> Pay\n// <-> Hire"),
        ],
    );
    assert_reads(
        Format::Html,
        &[("<p class=MsoToc1>Pay 3<h1>Pay<a href='#p'>¶</a></h1>", "# Pay")],
    );
}
