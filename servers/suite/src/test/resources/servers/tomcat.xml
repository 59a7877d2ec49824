<Server port="-1">
  <Service name="Catalina">
    <Connector address="127.0.0.1" port="${suite.port}" useVirtualThreads="${suite.virtualThreads}"/>
    <Engine name="Catalina" defaultHost="localhost" backgroundProcessorDelay="1">
      <Host name="localhost" appBase="webapps"/>
    </Engine>
  </Service>
</Server>
