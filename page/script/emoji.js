// Pictures for names.
"use strict";

const EMOJI = new Map(
  `🐺 wolf wolves,🐐 goat,🥬 cabbage lettuce,🧑‍🌾 farmer peasant,🦊 fox,🦆 duck goose geese,🐔 chicken hen,
   🌽 corn maize,🌾 grain wheat hay oat rice,🥜 bean nut,🌿 grass plant leaf,🐯 tiger,🦁 lion,🐆 leopard,🐻 bear,
   🐶 dog puppy,🐱 cat kitten,🐭 mouse mice,🐀 rat,🧀 cheese,🐑 sheep lamb,🐮 cow bull ox oxen,🐷 pig,🐴 horse pony,
   🐰 rabbit hare,🥕 carrot,🐵 monkey ape,🦍 gorilla,🍌 banana,🍎 apple,🐸 frog toad,🐍 snake,🐟 fish,🦈 shark,
   🐦 bird,🦉 owl,🐧 penguin,🐛 worm caterpillar,🐘 elephant,🦓 zebra,🐊 crocodile,🐢 turtle tortoise,🐼 panda,
   🐉 dragon,🦖 dinosaur,🦴 bone,🍰 cake,🍞 bread,🍯 honey,🥛 milk,🥚 egg,💰 gold money bag treasure,📦 box crate,
   🔑 key,🪓 axe,💣 bomb,😇 missionary missionaries angel,👹 cannibal ogre monster troll orc,😈 devil demon,
   🧟 zombie,🧛 vampire,👻 ghost,👽 alien,🤖 robot,🧙 wizard witch,🧝 elf elves hobbit,🤴 king prince,
   👸 queen princess,💂 soldier guard knight,👮 police policeman officer cop,🦹 thief thieves robber criminal prisoner,
   👨 man men husband father dad,👩 woman women wife wives mother mum mom,👦 boy son brother,
   👧 girl daughter sister,🧒 child children kid pupil,👶 baby,👴 grandfather grandpa,👵 grandmother grandma,
   🧑 person people human adult parent traveller,🚶 walker hiker,🧘 monk,🧑‍🏫 teacher,🧑‍🚀 astronaut,
   ⚡ generator,💾 chip microchip,⛵ boat ship,🛶 canoe raft kayak,⛴️ ferry,🔦 torch flashlight,🏮 lantern lamp,
   🛗 lift elevator,🚀 rocket,🚗 car,🚲 bike bicycle`
    .split(",")
    .flatMap((entry) => {
      const [emoji, ...names] = entry.trim().split(" ");
      // Without the selector, some fonts draw an outline.
      const coloured = [...emoji].length === 1 ? `${emoji}\uFE0F` : emoji;
      return names.map((name) => /** @type {[string, string]} */ ([name, coloured]));
    }),
);

/** The last word that has a picture decides: `big_wolf` is a wolf. @param {string} name */
function emojiFor(name) {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.reverse().flatMap((word) => EMOJI.get(word) ?? EMOJI.get(word.replace(/e?s$/, "")) ??
    EMOJI.get(word.replace(/s$/, "")) ?? []).at(0);
}

/** For each entity: its emoji or else its initial, and a mark short enough for a card that is its alone. */
const FACES = (() => {
  const faces = puzzle.entities.map(({ singular }) => emojiFor(singular) ?? [...singular][0].toUpperCase());
  return faces.map((face, who) => {
    const { name, singular } = puzzle.entities[who];
    const alike = faces.flatMap((other, index) => (other === face ? [index] : []));
    const indexes = alike.map((index) => puzzle.entities[index].name.match(/\[(.*)\]$/)?.[1]);
    const numbered = new Set(indexes).size === alike.length && !indexes.includes(undefined);
    const short = alike.length === 1 ? face : numbered ? face + indexes[alike.indexOf(who)] : name;
    return { face, mark: short, initial: !emojiFor(singular) };
  });
})();

/** @param {number} boat */
function boatFace(boat) {
  return emojiFor(puzzle.boats[boat].name) ?? "⛵";
}

/** Some of one entity in little space: "🐺", "😇×3". @param {number} who @param {number} count */
function markOf(who, count) {
  return count === 0 ? "" : FACES[who].mark + (count > 1 ? `×${count}` : "");
}

/** @param {number[]} counts */
function marksOf(counts) {
  return counts.map((count, who) => markOf(who, count)).filter(Boolean);
}
