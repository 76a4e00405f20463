// Logs in with a call sign and a password that the page made up, so that nobody has to type.

const RETRY_S = 3;

function remembered() {
  const password = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const kept = JSON.parse(localStorage.asteriaAccount);
    if (kept.password.length >= 8 && kept.names.every((name) => name.trim())) return kept;
  } catch {} // Nothing is kept yet, or storage is blocked and the account lasts as long as the page.
  return { password, names: [] };
}

/** Returns `rename`. `complain` is called with what went wrong, or with "" once all is well. */
export function keepLoggedIn(link, complain) {
  /** `names` are the accounts made here, the last used first. */
  const account = remembered();
  let isIn = false;
  let wanted = "";
  let retry = 0;

  const send = (message, username) => link.send(message, { username: (wanted = username), password: account.password });
  const others = () => account.names.filter((name) => name.toLowerCase() !== wanted.toLowerCase());
  const takeCallSign = (names) => send("CreateAccount", names[Math.floor(Math.random() * names.length)]);

  function remember(names) {
    account.names = names;
    try {
      localStorage.asteriaAccount = JSON.stringify(account);
    } catch {}
  }

  const onRefusal = (request) => ({ reason, message, retry_s }) => {
    if (reason === "wrong") remember(others());
    if (isIn) return complain(message);
    if (!["slow-down", "unavailable"].includes(reason)) return link.send("RequestCallSigns");
    complain(message);
    retry = setTimeout(() => send(request, wanted), 1000 * (retry_s || RETRY_S));
  };

  link.on("Welcome", ({ call_signs }) => {
    isIn = false;
    clearTimeout(retry);
    if (account.names.length) send("Login", account.names[0]);
    else takeCallSign(call_signs);
  });
  link.on("CallSigns", ({ names }) => isIn || takeCallSign(names));
  link.on("AccountCreatedOk", ({ username }) => {
    remember([username, ...others()]);
    send("Login", username);
  });
  link.on("LoginOk", ({ username }) => {
    isIn = true;
    remember([username, ...others()]);
    complain("");
  });
  link.on("InvalidAccountCreation", onRefusal("CreateAccount"));
  link.on("InvalidLogin", onRefusal("Login"));

  return function rename(name) {
    wanted = name;
    send(others().length < account.names.length ? "Login" : "CreateAccount", name);
  };
}
