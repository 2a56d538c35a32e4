// Files on disk that decisions stay linked to. Their handles are in a database of their own, by the decision's id.

/** @typedef {{ file: FileSystemFileHandle, known?: string }} Link `known` is what was last written to it. */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function openDatabase() {
  const request = indexedDB.open("weighpoint-files", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("links");
  return answerTo(request);
}

async function links() {
  database ??= openDatabase();
  return (await database).transaction("links", "readwrite").objectStore("links");
}

export const canLinkFiles = () => "showSaveFilePicker" in window;

/** @param {string} suggestedName */
export const pickFile = (suggestedName) => showSaveFilePicker({ suggestedName }).catch(() => undefined);

/** @param {string} id */
export const isLinked = (id) =>
  links().then(
    (all) => answerTo(all.count(id)),
    () => 0,
  );

/**
 * With no file, ends the link.
 * @param {string} id
 * @param {FileSystemFileHandle} [file]
 */
export const linkFile = (id, file) =>
  navigator.locks.request(`file ${id}`, async () => {
    const all = await links();
    await (file ? answerTo(all.put({ file }, id)) : answerTo(all.delete(id)));
  });

/**
 * @param {string} id
 * @param {Link} link
 * @param {string} text
 * @param {string} how
 */
async function write(id, { file, known }, text, how) {
  const mode = { mode: "readwrite" };
  if ((await (how === "" ? file.queryPermission(mode) : file.requestPermission(mode))) !== "granted") return "locked";
  const onDisk = await (await file.getFile()).text();
  if (how !== "over" && onDisk !== known && onDisk !== text) return { changed: onDisk };
  if (onDisk !== text) {
    // The browser writes a copy, and puts it in the file's place on closing.
    const stream = await file.createWritable();
    await stream.write(text);
    await stream.close();
  }
  await answerTo((await links()).put({ file, known: text }, id));
  return "written";
}

/** @param {Error} fault */
const failure = (fault) => ({
  failed: fault.name === "NotFoundError" ? "It has been moved or deleted." : `It cannot be written: ${fault.message}`,
});

/**
 * Resolves to the JSON of a `Link` in src/shell/linked_file.rs.
 * @param {string} id
 * @param {string} text
 * @param {"" | "ask" | "over"} how Either word lets it ask for leave, and "over" lets it write over another's change.
 */
export const writeLinkedFile = (id, text, how) =>
  navigator.locks.request(`file ${id}`, async () => {
    /** @type {Link | undefined} */
    const link = await answerTo((await links()).get(id));
    return link && JSON.stringify({ name: link.file.name, standing: await write(id, link, text, how).catch(failure) });
  });
