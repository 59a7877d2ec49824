<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="small"/>
  </service>
  <cache alias="cupo-declared-short">
    <key-type>java.lang.String</key-type>
    <value-type>java.lang.String</value-type>
    <resources>
      <heap unit="entries">10</heap>
      <offheap unit="MB">1</offheap>
    </resources>
  </cache>
  <cache-template name="small">
    <resources>
      <offheap unit="MB">1</offheap>
    </resources>
  </cache-template>
</config>
