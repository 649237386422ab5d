<?xml version="1.0" encoding="utf-8"?>
<!-- In place of the game's main menu. -->
<page>
    <include>botalk/styles.xml</include>
    <include>botalk/start.xml</include>
</page>
