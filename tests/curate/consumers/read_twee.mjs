// Prints, as JSON: the events of a Twee story, its [cause, effect] links, and its passages' text.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { parseTwee } from "extwee";

const story = parseTwee(readFileSync(process.argv[2], "utf8"));
assert.match(story.IFID, /^[0-9A-F]{8}-[0-9A-F]{4}-4[0-9A-F]{3}-[89AB][0-9A-F]{3}-[0-9A-F]{12}$/);
assert(story.getPassageByName(story.start), "there is no passage to start at");

const numberOf = (name) => name.match(/^Event (\d+)$/)?.[1];
const links = [];
for (const passage of story.passages) {
  for (const [, label, target] of passage.text.matchAll(/\[\[(?:(.*?)->)?(.*?)\]\]/g)) {
    assert(story.getPassageByName(target), `${passage.name} links to ${target}, which is missing`);
    if (label.startsWith("Why?")) links.push([numberOf(target), numberOf(passage.name)]);
  }
  assert.doesNotMatch(passage.text, /<|\$|\(\w+:/, "a name became markup");
}
const events = story.passages.map((passage) => numberOf(passage.name)).filter(Boolean);
console.log(JSON.stringify([events, links, story.passages.map((passage) => passage.text)]));
