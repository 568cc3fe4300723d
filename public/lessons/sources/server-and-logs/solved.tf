locals {
  name = "web"
}

resource "aws_instance" "web" {
  ami           = "ami-0bbb2222"
  instance_type = "t3.micro"
  tags          = { Name = local.name }
}

resource "aws_cloudwatch_log_group" "audit" {
  name = "/audit/${local.name}"
}
