<?xml version="1.0" encoding="utf-8"?>
<objects>
    <script file="gui/botalk/start.js"/>
    <object name="start"/>
</objects>
