// Reads a JSON list of Markdown pages, and prints for each what GitHub's parsers make of it.
globalThis.window = new (require("jsdom").JSDOM)().window;
globalThis.document = window.document;
const { mermaid, remark, gfm } = require("markdown.cjs");

const below = (node) => [node, ...(node.children ?? []).flatMap(below)];
const text = (node) => below(node).map((each) => each.value ?? "").join("");
// Mermaid keeps an entity code such as #34; in this form until it draws.
const label = (vertex) => vertex.text.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCharCode(code));

async function picture(source) {
  if (source.length > mermaid.mermaidAPI.defaultConfig.maxTextSize) {
    throw new Error("Mermaid does not draw a text this long");
  }
  await mermaid.parse(source);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
  const nodes = db.getVertices();
  const unnamed = [...nodes.values()].find((vertex) => !vertex.type);
  if (unnamed) throw new Error(`${unnamed.id} has no label`);
  return db.getEdges().map((edge) => [label(nodes.get(edge.start)), label(nodes.get(edge.end))]);
}

async function read(source) {
  const page = { problems: [], rows: [], links: [], edges: [] };
  for (const node of below(remark().use(gfm).parse(source))) {
    const report = (problem) => page.problems.push(`line ${node.position.start.line}: ${problem}`);
    if (["html", "image", "emphasis", "delete"].includes(node.type)) report(`stray ${node.type}`);
    if (node.type === "paragraph" && /^\|/m.test(text(node))) report("a row outside a table");
    if (node.type === "link") page.links.push(node.url);
    if (node.type === "table") {
      const rows = node.children.map((row) => row.children.map(text));
      if (rows.some((row) => row.length !== rows[0].length)) report("rows of unequal length");
      page.rows.push(...rows);
    }
    if (node.lang === "mermaid") {
      page.edges = await picture(node.value).catch((error) => (report(error.message), []));
    }
  }
  return page;
}

(async () => {
  const pages = [];
  for (const source of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
    pages.push(await read(source));
  }
  console.log(JSON.stringify(pages));
})();
