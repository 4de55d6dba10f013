// A side's pilots share one link, so each browser remembers whose slot to show.

const key = `${document.body.dataset.seat}.pilot`;
const address = new URL(location.href);
const [asked, remembered] = [address.searchParams.get("pilot"), localStorage.getItem(key)];

if (asked) {
  localStorage.setItem(key, asked);
} else if (remembered && document.querySelector("[data-pilots]")) {
  address.searchParams.set("pilot", remembered);
  location.replace(address);
}
