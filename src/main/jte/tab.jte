@param dev.patchbay.console.Visit visit
@param String address
@param String label
<a href="${address}" aria-current="${address.split("\\?", 2)[0].equals(visit.path()) ? "page" : null}">${label}</a>
