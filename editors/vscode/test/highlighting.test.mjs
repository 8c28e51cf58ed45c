// The TextMate grammar, run by VS Code's own tokenizer, colours grammar/highlighting.txt as it is marked.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const PARTS = {
  "comment.line.double-slash.req": "comment",
  "keyword.other.block.req": "keyword",
  "entity.name.type.id.req": "id",
  "markup.bold.title.req": "title",
  "variable.other.property.req": "label",
  "constant.numeric.amount.req": "amount",
  "constant.numeric.step.req": "step",
  "punctuation.definition.list.begin.markdown.req": "bullet",
  "keyword.control.flow.req": "control",
  "markup.changed.unfinished.req": "unfinished",
};

const read = (file, encoding) => fs.readFileSync(new URL(file, import.meta.url), encoding);

async function loadGrammar() {
  await oniguruma.loadWASM(read("../node_modules/vscode-oniguruma/release/onig.wasm").buffer);
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(read("../syntaxes/req.tmLanguage.json", "utf8")),
  });
  return registry.loadGrammar("source.req");
}

function mark(line, { startIndex, endIndex, scopes }) {
  const text = line.slice(startIndex, endIndex);
  return scopes.length > 1 ? `{${PARTS[scopes.at(-1)]} ${text}}` : text;
}

test("the marked parts are coloured, and no others", async () => {
  const grammar = await loadGrammar();
  const wrong = [];
  let state = textmate.INITIAL;
  for (const marked of read("../../../grammar/highlighting.txt", "utf8").split(/\r?\n/)) {
    const line = marked.replace(/\{\w+ (.*?)\}/g, "$1");
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const coloured = tokens.map((token) => mark(line, token)).join("");
    if (coloured !== marked) wrong.push({ marked, coloured });
    state = ruleStack;
  }
  assert.deepEqual(wrong, []);
});
