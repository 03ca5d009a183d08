/** Follows a sign-in link as a browser would, with its cookies. Gives the URL at which it stops. */
export async function browse(link, stopsAt = () => false) {
  const cookies = new Map();
  let url = new URL(link);
  while (!stopsAt(url)) {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { redirect: "manual", headers: { cookie } });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(";")[0].split("="));
    if (!response.headers.has("location")) break;
    url = new URL(response.headers.get("location"), url);
  }
  return url;
}
