// People with their spellings, and the pairs of names that may be one person.

/** @import { PlayerAnswer, SuggestionAnswer, View } from "../types.js" */
import { ask, parametersOf, reportAddress } from "../api.js";
import { button, emptyNotice, field, fill, html } from "../dom.js";
import { language, say } from "../words.js";
import { addressOf, get } from "./address.js";
import { change, changeButton } from "./changes.js";
import { pagedPanel } from "./panel.js";
import { actions, card, choiceBox, link, note, nameList, rows, tabLinks } from "./parts.js";
import { status } from "./status.js";

/** @param {string[][]} pairs In each, the name that is kept comes first. */
const join = (pairs) => change("join-players", {}, pairs);

/** @param {PlayerAnswer} player */
function person({ shown: name, games, first_year, last_year }) {
  const years = [...new Set([first_year, last_year])].join("–");
  const facts = [say("library-games", { count: games }), years].filter(Boolean).join(" · ");
  return html("span", { className: "person" }, html("strong", {}, name), html("small", {}, facts));
}

/**
 * @param {SuggestionAnswer} suggestion
 * @param {HTMLInputElement} tick
 */
function suggestionRow(suggestion, tick) {
  const { person: kept, other, shared_games: count, example, are_alike: areAlike } = suggestion;
  tick.ariaLabel = say("library-join-into", { other: other.shown, person: kept.shown });
  return html(
    "li",
    { className: "suggestion" },
    html("label", { className: "pair" }, tick, person(other), "→", person(kept)),
    example === null
      ? note(say("library-names-alike"))
      : note(
          say(areAlike ? "library-evidence-alike" : "library-evidence", { count }),
          " ",
          link(addressOf("copies", { id: String(example) }), say("library-see-example")),
        ),
    actions(
      changeButton(say("library-join-as", { name: kept.shown }), () =>
        join([[kept.name, other.name]]),
      ),
      changeButton(
        say("library-join-as", { name: other.shown }),
        () => join([[other.name, kept.name]]),
        { className: "quiet" },
      ),
      changeButton(
        say("library-not-one"),
        () => change("reject-joins", {}, [[kept.name, other.name]]),
        { className: "quiet" },
      ),
    ),
  );
}

/** The pairs that are ticked. They stay so when the list is drawn again, as after a rejection. */
const tickedPairs = /** @type {Set<string>} */ (new Set());

/** @param {SuggestionAnswer} suggestion */
const pairKey = ({ person, other }) => JSON.stringify([person.name, other.name].sort());

/** @param {SuggestionAnswer[]} suggestions */
function suggestionList(suggestions) {
  const box = () => html("input", { type: "checkbox", disabled: status.read_only });
  const [all, ticks] = [box(), suggestions.map(box)];
  for (const [at, tick] of ticks.entries())
    tick.checked = tickedPairs.has(pairKey(suggestions[at]));
  const ticked = () => suggestions.filter((_, at) => ticks[at].checked);
  const joinTicked = changeButton(
    "",
    () => join(ticked().map(({ person, other }) => [person.name, other.name])),
    { className: "primary" },
  );
  function count() {
    for (const [at, tick] of ticks.entries())
      tickedPairs[tick.checked ? "add" : "delete"](pairKey(suggestions[at]));
    joinTicked.textContent = say("library-join-ticked", { count: ticked().length });
    joinTicked.disabled = ticked().length === 0;
    all.checked = ticked().length === ticks.length;
  }
  all.onchange = () => {
    for (const tick of ticks) tick.checked = all.checked;
    count();
  };
  for (const tick of ticks) tick.onchange = count;
  count();
  return [
    actions(field(say("library-tick-all"), all), joinTicked),
    rows(suggestions.map((suggestion, at) => suggestionRow(suggestion, ticks[at]))),
  ];
}

function suggestions() {
  const list = pagedPanel(
    (paging, signal) => ask("suggestions", paging, signal),
    ({ total, items }) =>
      total > 0
        ? [note(say("library-suggestions-hint", { count: total })), ...suggestionList(items)]
        : [emptyNotice(say("library-no-suggestions"), say("library-no-suggestions-hint"))],
  );
  return { parts: [list.element], refresh: list.refresh };
}

/**
 * The spellings of a group differ only in script or team, and cannot be parted from each other.
 * @param {string[]} group
 * @param {number} index The first group is the person's own name.
 */
function spellings(group, index) {
  const [name] = group;
  const split = () => change("split-player", { name });
  const ariaLabel = say("library-split-name", { name });
  return (
    group.length > 0 &&
    html(
      "div",
      { className: "spellings" },
      nameList(group, "library-spellings"),
      index > 0 && changeButton(say("library-split"), split, { className: "quiet", ariaLabel }),
    )
  );
}

/**
 * A search and a report are each of one kind of game, and a few people play both.
 * @param {PlayerAnswer} player
 */
function playerLinks({ filter: player, plays }) {
  return plays.flatMap((game) => {
    const query = parametersOf({ game, player });
    const report = link(reportAddress({ game, player, lang: language }), say("library-report"));
    report.target = "_blank";
    return [
      plays.length > 1 && html("small", {}, say("page-game", { game })),
      link(`./?${query}`, say("library-their-games")),
      report,
    ];
  });
}

function everybody() {
  /** The name that waits for another to be joined to it. It outlasts a new search. */
  let picked = "";
  const joinBar = html("div", { className: "join-bar", role: "status" });

  /** @param {string} name */
  function pick(name) {
    const first = picked;
    const done = () => fill(joinBar, (picked = ""));
    const cancel = button(say("library-cancel"), done, { className: "quiet" });
    if (!first || first === name) {
      picked = name;
      return fill(joinBar, html("span", {}, say("library-pick-other", { name })), cancel);
    }
    /** @param {string[]} pair */
    const choice = (pair) =>
      changeButton(say("library-join-as", { name: pair[0] }), () => join([pair]).then(done));
    const choices = [choice([first, name]), choice([name, first])];
    const question = say("library-which-name", { one: first, other: name });
    fill(joinBar, html("span", {}, question), ...choices, cancel);
    choices[0].focus();
  }

  /** @param {PlayerAnswer} player */
  function row(player) {
    const { shown: name, groups } = player;
    const hasOthers = groups.flat().some((spelling) => spelling !== name);
    return html(
      "li",
      { className: "player-row" },
      person(player),
      html("div", {}, ...(hasOthers ? groups.map(spellings) : [])),
      actions(
        ...playerLinks(player),
        button(say("library-join"), () => pick(name), { disabled: status.read_only }),
      ),
    );
  }

  const list = pagedPanel(
    (paging, signal) => ask("people", { name: get("name"), ...paging }, signal),
    ({ total, items }) =>
      total > 0
        ? [note(say("library-people", { count: total })), rows(items.map(row))]
        : [emptyNotice(say("library-no-people"))],
  );
  const search = choiceBox(
    "name",
    say("library-find-name"),
    list.restart,
    say("library-name-hint"),
  );
  return { parts: [search, joinBar, list.element], refresh: list.refresh };
}

/** @returns {View} */
export function playersView() {
  const shown = get("tab") === "suggested" ? "suggested" : "all";
  const tabs = tabLinks("players", ["all", "suggested"], shown);
  const { parts, refresh } = shown === "all" ? everybody() : suggestions();
  return { parts: [note(say("library-players-hint")), card(undefined, tabs, ...parts)], refresh };
}
