use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Format, shown};

const NUMBERING: &str = r#"<numbering>
<abstractNum abstractNumId="0"><styleLink val="Steps"/>
<lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
<lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><pStyle val="Branch"/><lvlText val="%1%2)"/></lvl>
<lvl ilvl="2"><start val="4"/><numFmt val="upperRoman"/><lvlText val="Step %3:"/></lvl>
</abstractNum>
<abstractNum abstractNumId="1"><numStyleLink val="Steps"/></abstractNum>
<num numId="1"><abstractNumId val="1"/></num></numbering>"#;

const STYLES: &str = r#"<styles><style styleId="Old"><rPr><strike/></rPr></style>
<style styleId="Branch"><pPr><numPr><numId val="1"/></numPr></pPr></style></styles>"#;

const STEP: &str = r#"<numPr><numId val="1"/></numPr>"#;

fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn docx(main: &str) -> Vec<u8> {
    archive(&[
        ("word/document.xml", main.as_bytes()),
        ("word/numbering.xml", NUMBERING.as_bytes()),
        ("word/styles.xml", STYLES.as_bytes()),
    ])
}

fn read(body: &[String]) -> String {
    shown(&Format::Word.read(&docx(&format!("<body>{}</body>", body.concat()))).unwrap())
}

fn paragraph(properties: &str, runs: &str) -> String {
    format!("<p><pPr>{properties}</pPr>{runs}</p>")
}

fn run(properties: &str, text: &str) -> String {
    format!("<r><rPr>{properties}</rPr><t>{text}</t></r>")
}

fn plain(text: &str) -> String {
    run("", text)
}

#[test]
fn numbers_come_through_list_styles_and_paragraph_styles() {
    let body = [
        paragraph(STEP, &plain("a")),
        paragraph(r#"<pStyle val="Branch"/>"#, &plain("b")),
        paragraph(r#"<numPr><ilvl val="2"/><numId val="1"/></numPr>"#, &plain("c")),
        paragraph(STEP, ""),
    ];
    assert_eq!(read(&body), "<1.> a\n<1a)> b\n<Step IV:> c\n<2.>");
}

#[test]
fn a_struck_step_keeps_its_number_and_a_deleted_one_takes_none() {
    let deleted_end = format!("{STEP}<rPr><del/></rPr>");
    let row = |change, text| {
        format!("<tr><trPr>{change}</trPr><tc>{}</tc></tr>", paragraph(STEP, &plain(text)))
    };
    let body = [
        paragraph(STEP, &run("<dstrike/>", "a")),
        paragraph(&deleted_end, "<del><r><delText>b</delText></r></del>"),
        paragraph(&format!("{STEP}<rPr><vanish/></rPr>"), &run("<vanish/>", "c")),
        paragraph(&deleted_end, &plain("d ")),
        paragraph(STEP, &(run(r#"<rStyle val="Old"/>"#, "10") + &plain("5%"))),
        format!("<tbl>{}{}</tbl>", row("<del/>", "e"), row("", "f")),
        paragraph(r#"<pStyle val="Old"/>"#, &run(r#"<strike val="0"/>"#, "g")),
    ];
    assert_eq!(read(&body), "// <1.> a\n// b\n// c\n<2.> d 5%\n[<3.> f]\n// e\ng");
}

#[test]
fn prompts_notes_and_contents_are_no_requirements() {
    let prompt = format!("<sdt><sdtPr><showingPlcHdr/></sdtPr>{}</sdt>", plain("Click here"));
    let text_box = |text| {
        let content = format!("<txbxContent>{}</txbxContent>", paragraph("", &plain(text)));
        format!("<r><drawing>{content}</drawing><Fallback><pict>{content}</pict></Fallback></r>")
    };
    let body = [
        paragraph("", &format!(r#"<hyperlink anchor="_Toc1">{}</hyperlink>"#, plain("Pay 3"))),
        paragraph("", &(plain("Actor: ") + &prompt)),
        paragraph("", &prompt),
        paragraph(STEP, &[plain("a "), text_box("Ask legal"), plain("b")].concat()),
        paragraph("", &text_box("Use case 2")),
    ];
    assert_eq!(read(&body), "Actor:\n// Click here\n<1.> a b\n// Ask legal\nUse case 2");
}

#[test]
fn signs_powers_equations_and_fields_keep_their_meaning() {
    let mark = |kind| format!(r#"<r><fldChar fldCharType="{kind}"/></r>"#);
    let field = |instruction: &str, inner: &str, result: &str| {
        let instruction = format!("<r><instrText>{instruction}</instrText></r>");
        [&mark("begin"), &instruction, inner, result, &mark("end")].concat()
    };
    let result = |text| mark("separate") + &plain(text);
    let fraction = "<oMath><f><num><t>litres</t></num><den><t>a+</t>\
        <sSup><e><t>b</t></e><sup><t>2</t></sup></sSup></den></f></oMath>";
    let runs = [
        plain("10") + &run(r#"<vertAlign val="superscript"/>"#, "3"),
        plain("a") + r#"<r><sym font="Symbol" char="F0B3"/></r>"#,
        plain("a") + &run(r#"<rFonts ascii="Symbol"/>"#, "\u{f0a3}m"),
        plain("a") + &field(r#"SYMBOL 185 \f "Symbol""#, "", ""),
        fraction.to_owned(),
        field("IF", &field("REF a", "", &result("inner")), &result("step 3")),
    ];
    let body = runs.map(|runs| paragraph("", &runs));
    assert_eq!(read(&body), "10³\na≥\na≤μ\na≠\nlitres/(a+b²)\nstep 3");
}

#[test]
fn relationships_lead_to_the_text_and_to_inserted_files() {
    let related = |id, kind, target| format!(r#"<R Id="{id}" Type="x/{kind}" Target="{target}"/>"#);
    let root = format!("<all>{}</all>", related("1", "officeDocument", "/text/main%201.xml"));
    let chunks = related("1", "aFChunk", "../a.html") + &related("2", "aFChunk", "b.docx");
    let file = archive(&[
        ("_rels/.rels", root.as_bytes()),
        ("text/main 1.xml", br#"<body><altChunk id="2"/><altChunk id="1"/></body>"#),
        ("text/_rels/main 1.xml.rels", format!("<all>{chunks}</all>").as_bytes()),
        ("a.html", b"<h1>a</h1><table><td>c</table>"),
        ("text/b.docx", &docx(&format!("<body>{}</body>", paragraph(STEP, &plain("b"))))),
    ]);
    assert_eq!(shown(&Format::Word.read(&file).unwrap()), "<1.> b\n# a\n[c]");
}
