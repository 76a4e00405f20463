// Logs in with a call sign and a password that the page made up, so that nobody has to type.

const RETRY_S = 3;

/**
 * `names` are the usernames made here, to be tried in order. `typed` is the name that the player
 * gave one of them, which the kiosk does not store until others may see it.
 * @returns {{ password: string, names: string[], typed?: { call_sign: string, typed_name: string } }}
 */
function remembered() {
  const password = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const kept = JSON.parse(localStorage.asteriaAccount);
    if (kept.password.length >= 8 && kept.names.every((name) => name.trim())) return kept;
  } catch {} // Nothing is kept yet, or storage is blocked and the account lasts as long as the page.
  return { password, names: [] };
}

/** @param {(complaint: string) => void} complain Told what went wrong, or "" once all is well. */
export function keepLoggedIn(link, complain) {
  const account = remembered();
  let untried = [];
  let wanted = "";
  let retry = 0;
  let hasJustLoggedIn = false;

  const send = (message, username) => link.send(message, { username: (wanted = username), password: account.password });
  const takeCallSign = (names) => send("CreateAccount", names[Math.floor(Math.random() * names.length)]);

  function remember(changes) {
    Object.assign(account, changes);
    try {
      localStorage.asteriaAccount = JSON.stringify(account);
    } catch {}
  }

  const onRefusal = (request) => ({ reason, message, retry_s, may_return }) => {
    if (["slow-down", "unavailable"].includes(reason)) {
      complain(message);
      // Soon, however long the wait, since staff can let someone back early.
      retry = setTimeout(() => send(request, wanted), 1000 * Math.min(retry_s || RETRY_S, RETRY_S));
      return;
    }
    if (reason === "wrong" && !may_return) remember({ names: account.names.filter((name) => name !== wanted) });
    if (untried.length) send("Login", untried.shift());
    else link.send("RequestCallSigns");
  };

  link.on("Welcome", ({ call_signs }) => {
    clearTimeout(retry);
    untried = [...account.names];
    if (untried.length) send("Login", untried.shift());
    else takeCallSign(call_signs);
  });
  link.on("CallSigns", ({ names }) => takeCallSign(names));
  link.on("AccountCreatedOk", ({ username }) => {
    remember({ names: [...account.names, username] });
    send("Login", username);
  });
  link.on("LoginOk", () => {
    hasJustLoggedIn = true;
    complain("");
  });
  link.on("YourName", ({ call_sign, typed_name, may_rename }) => {
    const lost = hasJustLoggedIn && !typed_name && account.typed?.call_sign === call_sign && account.typed.typed_name;
    hasJustLoggedIn = false;
    if (lost && may_rename) link.send("Rename", { name: lost });
    else if (!lost) remember({ typed: { call_sign, typed_name } });
  });
  link.on("InvalidAccountCreation", onRefusal("CreateAccount"));
  link.on("InvalidLogin", onRefusal("Login"));
}
