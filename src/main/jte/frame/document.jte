@import dev.patchbay.console.Assets
@import dev.patchbay.console.Visit
@import java.util.List
@param Visit visit
@param String title
@param List<String> assets = java.util.List.of()
@param gg.jte.Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"allowEval":false,"allowScriptTags":false,"includeIndicatorStyles":false,"historyCacheSize":0,"refreshOnHistoryMiss":true,"attributesToSettle":[],"defaultSettleDelay":0}'>
  <meta name="csrf-token" content="${visit.isSignedIn() ? visit.csrfToken() : "none"}">
  <title>${title} · Patchbay</title>
  <link rel="icon" href="${Assets.url("logo.svg")}">
  <link rel="stylesheet" href="${Assets.url("console.css")}">
  <script src="${Assets.url("htmx.js")}"></script>
  <script src="${Assets.url("htmx-sse.js")}"></script>
  <script src="${Assets.url("console.js")}"></script>
  @for(String asset : assets)
    @if(asset.endsWith(".css"))
      <link rel="stylesheet" href="${Assets.url(asset)}">
    @else
      <script defer src="${Assets.url(asset)}"></script>
    @endif
  @endfor
</head>
<body>
${content}
<div class="toasts" role="status"></div>
</body>
</html>
