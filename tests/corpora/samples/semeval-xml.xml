<?xml version="1.0" encoding="UTF-8"?>
<sentences>
  <sentence id="1">
    <text>😀😀 My wife loved the fish soup , but the terrace was noisy .</text>
    <aspectTerms>
      <aspectTerm term="fish soup" polarity="positive" from="21" to="30"/>
      <aspectTerm term="terrace" polarity="negative" from="41" to="48"/>
    </aspectTerms>
  </sentence>
  <sentence id="2">
    <text>We came on Monday .</text>
  </sentence>
</sentences>
