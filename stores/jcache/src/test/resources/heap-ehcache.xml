<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="pages"/>
  </service>
  <cache alias="cupo-declared-short">
    <key-type>java.lang.String</key-type>
    <value-type>java.lang.String</value-type>
    <heap unit="entries">100</heap>
  </cache>
  <cache-template name="pages">
    <heap unit="entries">100</heap>
  </cache-template>
</config>
