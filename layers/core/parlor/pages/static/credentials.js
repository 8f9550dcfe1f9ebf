// What Topia tells a drawer about its visitor, which goes with every POST.

const FIELDS = [
  "interactiveNonce",
  "interactivePublicKey",
  "urlSlug",
  "visitorId",
  "assetId",
  "sceneDropId",
  "profileId",
  "identityId",
  "displayName",
  "username",
];
const BLANKS = ["", "null", "undefined"];

// Topia appends its parameters to the menu's link, perhaps twice.
const query = new URLSearchParams(location.search);

export const credentials = Object.fromEntries(
  FIELDS.map((name) => [name, query.getAll(name).findLast((value) => !BLANKS.includes(value.trim()))]),
);
