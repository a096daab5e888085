// The dialog that imports an Azgaar world, a list of places, a dungeon, a picture or a dump.

import { state } from "../state/store.js";
import { go, urlOf } from "../state/view.js";
import { hint, labelled } from "../ui/controls.js";
import { dialog, formField, openDialog, setForm, submit } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";

/** @param {Place} [parent] Without one, the import is a new root. */
export function openImport(parent) {
  function run() {
    const { file, isDump, name, scale, encoding } = state.form;
    /** @param {Place} top */
    const done = (top) => {
      go(urlOf({ location: top.id }));
      return `Imported ${top.name}.`;
    };
    submit(`Importing ${file.name}…`, isDump ? "load" : "import", {
      body: file,
      query: { under: parent?.id, name, scale, encoding },
      done,
    });
  }
  /** @param {Event} event */
  async function onChange(event) {
    const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    setForm({ file, isDump: false, scale: "", encoding: "" });
    if ((await file?.slice(0, 200).text())?.includes('"locations-tree-dump"')) setForm({ isDump: true });
  }
  const form = () =>
    dialog(
      parent ? `Import into ${parent.name}` : "Import",
      { label: "Import", run },
      hint("An Azgaar world, a list of places as CSV or JSON, a One Page Dungeon, a picture of a map, or a dump."),
      labelled("File", h("input", { type: "file", required: true, onChange })),
      formField("name", "Name", { placeholder: "From the file" }),
      state.form.file?.type.startsWith("image/") &&
        formField("scale", "Scale", {
          required: true,
          help: "The picture’s width, such as 300km, or its squares, such as 70px=5ft.",
        }),
      /\.(csv|tsv|txt)$/i.test(state.form.file?.name) &&
        formField("encoding", "Encoding", { placeholder: "UTF-8", suggestions: ["cp1252"] }),
    );
  openDialog(form);
}
