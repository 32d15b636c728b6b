// Node, at build time: runs a Python script in Pyodide, with a folder mounted at /out.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder = "", script = ""] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/out", folder);
pyodide.runPython(readFileSync(script, "utf8"));
