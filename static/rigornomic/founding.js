// Offers the founder's own time zone.

const select = document.getElementById("id_time_zone");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ([...select.options].some((option) => option.value === timeZone)) select.value = timeZone;
