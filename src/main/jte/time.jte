@param long millis
!{String moment = java.time.Instant.ofEpochSecond(millis / 1000).toString();}
<time datetime="${moment}">${moment.substring(0, 16).replace('T', ' ')} UTC</time>
