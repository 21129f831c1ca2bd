// Says why a table did not open. A page's module removes #opening as its last step, so one that is left has failed.
// There is no timer, since a slow network only puts off the load event. The syntax is old, for every browser to read.
(function () {
  var opening = document.getElementById("opening");
  var cut = false;

  function show(name) {
    var parts = opening.querySelectorAll("[data-when]");
    for (var i = 0; i < parts.length; i++) parts[i].hidden = parts[i].getAttribute("data-when") !== name;
    if (!opening.parentNode) document.body.insertBefore(opening, document.body.firstChild);
  }

  function lacks(path) {
    var found = window;
    for (var names = path.split("."); found && names.length; ) found = found[names.shift()];
    return !found;
  }

  // These would be missed only in mid-game. ResizeObserver marks the first Safari that reads "?.":
  // an older one may report the syntax error as a failed download.
  var needs = "fetch AbortController ReadableStream TextDecoder ResizeObserver " + opening.getAttribute("data-needs");
  var tooOld = needs.match(/\S+/g).some(lacks);

  show(tooOld ? "old" : "waiting");
  // A file that does not arrive is an error of its element, and a script that cannot run is one of the window.
  window.addEventListener("error", function (event) { cut = cut || event.target.type === "module"; }, true);
  window.addEventListener("load", function () {
    if (tooOld || opening.parentNode) show(cut && !tooOld ? "cut" : "old");
  }, false);
})();
