<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-retake-replay">
    <comment>Retake replay</comment>
    <icon name="retake-editor"/>
    <glob pattern="*.retake"/>
    <magic>
      <match type="string" offset="0" value="\x89RETAKE\n"/>
    </magic>
  </mime-type>
</mime-info>
