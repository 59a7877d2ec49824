<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="counters"/>
  </service>
  <cache-template name="counters">
    <key-type>java.lang.String</key-type>
    <value-type serializer="dev.cupo.jcache.FaultTest$FailingSerializer">java.lang.String</value-type>
    <resources>
      <offheap unit="MB">1</offheap>
    </resources>
  </cache-template>
</config>
