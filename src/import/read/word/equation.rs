//! Word's equations, written in one line: `litres/(length×width)`.

use roxmltree::Node;

use super::xml::{at, attribute, child, name, switch};
use crate::import::read::look::{Script, grouped};

pub fn spell<'a>(node: Node<'a, 'a>) -> String {
    let part = |name| child(node, name).map(spell).unwrap_or_default();
    let parts = |wanted, between| {
        let all: Vec<_> = node.children().filter(|&it| name(it) == wanted).map(spell).collect();
        all.join(between)
    };
    let sign = |path, usual| at(node, path).and_then(|it| attribute(it, "val")).unwrap_or(usual);
    let scripts = || Script::Lowered.spell(&part("sub")) + &raised(&part("sup"));
    let is_struck = child(node, "rPr").and_then(|it| switch(it, "strike")).unwrap_or(false);
    match name(node) {
        "del" | "moveFrom" => String::new(),
        "r" if is_struck => String::new(),
        "t" => node.text().unwrap_or("").to_owned(),
        "f" => format!("{}/{}", grouped(&part("num")), grouped(&part("den"))),
        "sSup" | "sSub" | "sSubSup" => part("e") + &scripts(),
        "sPre" => scripts() + &part("e"),
        "rad" => format!("{}√{}", raised(&part("deg")), grouped(&part("e"))),
        "nary" => format!("{}{} {}", sign(&["naryPr", "chr"], "∫"), scripts(), part("e")),
        "func" => format!("{} {}", part("fName"), part("e")),
        "limLow" | "limUpp" => format!("{}({})", part("e"), part("lim")),
        "d" => {
            let inside = parts("e", sign(&["dPr", "sepChr"], "|"));
            [sign(&["dPr", "begChr"], "("), &inside, sign(&["dPr", "endChr"], ")")].concat()
        }
        "eqArr" => parts("e", "; "),
        "m" => parts("mr", "; "),
        "mr" => parts("e", ", "),
        "oMathPara" => parts("oMath", "; "),
        _ => node.children().map(spell).collect(),
    }
}

/// Raised letters are a power here, and never the ending of `1st`.
fn raised(power: &str) -> String {
    match power.contains(char::is_alphabetic) {
        true => format!("^{}", grouped(power)),
        false => Script::Raised.spell(power),
    }
}
